/* A file named *_kernel.c is compiled once for each instruction set. It defines a function or a
 * table of functions as KERNEL(name), and callers choose one with KERNEL_SELECT. */
#pragma once

#include "karst/base.h"

#define KERNEL_JOIN(name, set) name##_##set
#define KERNEL_EXPAND(name, set) KERNEL_JOIN(name, set)
#define KERNEL(name) KERNEL_EXPAND(name, KERNEL_SET)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */
#if defined(__x86_64__)
#define KERNEL_DECLARE(type, name) extern type name##_plain, name##_sse2, name##_avx2, name##_avx512
#define KERNEL_SELECT(name, simd)                                                                  \
    ((simd) == KARST_SIMD_AVX512 ? &name##_avx512                                                  \
     : (simd) == KARST_SIMD_AVX2 ? &name##_avx2                                                    \
     : (simd) == KARST_SIMD_SSE2 ? &name##_sse2                                                    \
                                 : &name##_plain)
#elif defined(__aarch64__)
#define KERNEL_DECLARE(type, name) extern type name##_plain, name##_neon
#define KERNEL_SELECT(name, simd) ((simd) == KARST_SIMD_NEON ? &name##_neon : &name##_plain)
#else
#define KERNEL_DECLARE(type, name) extern type name##_plain
#define KERNEL_SELECT(name, simd) ((void)(simd), &name##_plain)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
