#include "base/simd.h"

bool karst_simd_available(karst_simd simd) {
    switch (simd) {
    case KARST_SIMD_BEST:
    case KARST_SIMD_PLAIN:
#if defined(__x86_64__)
    case KARST_SIMD_SSE2:
#elif defined(__aarch64__)
    case KARST_SIMD_NEON:
#endif
        return true;
#if defined(__x86_64__)
    case KARST_SIMD_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    case KARST_SIMD_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
    default:
        return false;
    }
}

karst_simd karst_simd_resolve(karst_simd simd) {
    if (simd != KARST_SIMD_BEST)
        return simd;
    karst_simd best = KARST_SIMD_COUNT - 1;
    while (!karst_simd_available(best))
        best--;
    return best;
}

const char *karst_simd_name(karst_simd simd) {
    static const char *const names[] = {"best", "plain", "sse2", "avx2", "avx512", "neon"};
    return (unsigned)simd < KARST_SIMD_COUNT ? names[simd] : "unknown";
}

bool simd_choose(karst_simd *simd, karst_error *error) {
    if (!karst_simd_available(*simd))
        return karst_fail(error, KARST_ERROR_INVALID, "this CPU has no %s; its best is %s",
                          karst_simd_name(*simd),
                          karst_simd_name(karst_simd_resolve(KARST_SIMD_BEST)));
    *simd = karst_simd_resolve(*simd);
    return true;
}
