/* Packs normals as karst_smooth_normal() describes. */
#pragma once

#include "common/vector.h"

/* Into the low 16 bits. Any length will do but zero. */
static inline u32v normal_pack(f32v x, f32v y, f32v z) {
    f32v sum = f32v_abs(x) + f32v_abs(z) + f32v_abs(y);
    const f32v across[2] = {x, z}, sizes[2] = {f32v_abs(x) / sum, f32v_abs(z) / sum};
    u32v packed = {0};
    for (int axis = 0; axis < 2; axis++) {
        f32v size = f32v_choose(y < 0, 1 - sizes[1 - axis], sizes[axis]) * 127 + 0.5F;
        u32v sign = (u32v)across[axis] & ~(uint32_t)INT32_MAX;
        packed |= ((u32v) __builtin_convertvector((f32v)((u32v)size | sign), i32v) & 255)
                  << 8 * axis;
    }
    return packed;
}
