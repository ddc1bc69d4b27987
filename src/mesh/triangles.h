#pragma once

#include "karst/vertices.h"

/* Empty, with room for this many. NULL when memory runs out. */
karst_triangles *triangles_allocate(const karst_allocator *heap, size_t vertex_count,
                                    size_t index_count);
