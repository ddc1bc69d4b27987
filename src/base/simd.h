/* Chooses the instruction set for kernels. */
#pragma once

#include "common/kernel.h"

/* Resolves *simd in place, or fails if this CPU lacks it. */
bool simd_choose(karst_simd *simd, karst_error *error);
