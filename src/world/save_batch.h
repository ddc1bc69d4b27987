/* Edits on their way to the file. */
#pragma once

#include "world/mark_update.h"

/* The newest version of each chunk, column and record. All zero is empty. */
typedef struct save_batch {
    map chunks, columns, records;
} save_batch;

/* False when memory runs out. */
bool save_batch_add_chunk(const karst_allocator *heap, save_batch *batch, karst_chunk_pos pos,
                          const chunk *cells);
/* Goes with the chunks that changed in it, for its marks. */
bool save_batch_add_column(const karst_allocator *heap, save_batch *batch, edited_column place);
bool save_batch_add_record(const karst_allocator *heap, save_batch *batch,
                           const store_record *record);
/* Empties `newer` into the batch, whole or not at all. */
bool save_batch_absorb(const karst_allocator *heap, save_batch *batch, save_batch *newer);
void save_batch_clear(save_batch *batch);

/* As the store takes it, borrowing the contents. Unlist it even if this fails. */
bool save_batch_list(const karst_allocator *heap, const save_batch *batch, store_batch *rows,
                     karst_error *error);
void save_batch_unlist(const store_batch *rows);
