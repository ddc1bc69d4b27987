#include "terrain/noise.h"

#include "base/error.h"
#include "base/memory.h"
#include "common/hash.h"

#include <math.h>

enum { LACUNARITY_LIMIT = 16, GAIN_LIMIT = 4 };

static double lacunarity_of(const karst_noise_def *def) {
    return def->lacunarity != 0 ? def->lacunarity : 2;
}

static double gain_of(const karst_noise_def *def) {
    return def->gain != 0 ? def->gain : 0.5;
}

/* pow() may differ between systems. */
static double power(double base, uint32_t exponent) {
    double result = 1;
    while (exponent--)
        result *= base;
    return result;
}

static double wavelength_of(const karst_noise_def *def, int axis, uint32_t index) {
    return def->wavelength[axis] / power(lacunarity_of(def), index);
}

/* 2D noise has no y. */
static int axis_stride(int dimensions) {
    return dimensions == 2 ? 2 : 1;
}

/* Each comparison is written so that it refuses what is not a number. */
bool noise_check(const karst_noise_def *def, int dimensions, karst_error *error) {
    if (dimensions != 2 && dimensions != 3)
        return karst_fail(error, KARST_ERROR_INVALID, "noise has 2 or 3 dimensions, not %d",
                          dimensions);
    if (def->octaves > KARST_OCTAVE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "noise may have at most %d octaves, not %u",
                          KARST_OCTAVE_LIMIT, def->octaves);
    if (!(lacunarity_of(def) >= 1 && lacunarity_of(def) <= LACUNARITY_LIMIT))
        return karst_fail(error, KARST_ERROR_INVALID, "the lacunarity must be from 1 to %d",
                          LACUNARITY_LIMIT);
    if (!(gain_of(def) > 0 && gain_of(def) <= GAIN_LIMIT))
        return karst_fail(error, KARST_ERROR_INVALID, "the gain must be above 0 and at most %d",
                          GAIN_LIMIT);
    for (int axis = 0; axis < 3; axis += axis_stride(dimensions)) {
        if (!(def->wavelength[axis] >= KARST_WAVELENGTH_MIN &&
              def->wavelength[axis] <= KARST_WAVELENGTH_MAX))
            return karst_fail(error, KARST_ERROR_INVALID,
                              "the wavelength along %c must be from %d to %d", "xyz"[axis],
                              KARST_WAVELENGTH_MIN, KARST_WAVELENGTH_MAX);
        if (wavelength_of(def, axis, noise_octave_count(def) - 1) < KARST_WAVELENGTH_MIN)
            return karst_fail(
                error, KARST_ERROR_INVALID,
                "the last octave's wavelength along %c is under %d; use fewer octaves", "xyz"[axis],
                KARST_WAVELENGTH_MIN);
    }
    return true;
}

static octave octave_of(const karst_noise_def *def, int dimensions, uint64_t seed, uint32_t index) {
    double total = 0;
    for (uint32_t i = 0; i < noise_octave_count(def); i++)
        total += power(gain_of(def), i);
    double amplitude = power(gain_of(def), index) / total * (def->ridged ? 2 : 1);
    /* With gradients of length 1, noise reaches half the diagonal of a lattice cell. */
    octave made = {.amplitude = (float)amplitude,
                   .gradient = (float)(amplitude * 2 / sqrt(dimensions))};
    uint64_t key = hash_mix(seed + 0x9e3779b97f4a7c15U) + ((uint64_t)def->salt << 32) + index * 4U;
    for (int axis = 0; axis < 3; axis += axis_stride(dimensions)) {
        made.offset[axis] = hash_mix(key + (uint64_t)axis);
        made.step[axis] =
            (uint32_t)((1 << LATTICE_FRACTION_BITS) / wavelength_of(def, axis, index));
    }
    return made;
}

/* The most lattice points that one side of a chunk can lie among. */
static size_t points_across_chunk(uint32_t step) {
    return (step * (CHUNK_SIZE - 1) >> LATTICE_FRACTION_BITS) + 3;
}

static bool add_lattices(const karst_allocator *heap, octave *wave) {
    size_t line_count = points_across_chunk(wave->step[1]) * points_across_chunk(wave->step[2]);
    wave->latest = heap_aligned(heap, sizeof(lattice) + line_count * sizeof(lattice_line));
    wave->sheet = heap_aligned(heap, sizeof *wave->sheet);
    if (!wave->latest || !wave->sheet)
        return false;
    wave->latest->folded = wave->sheet->laid = false;
    return true;
}

karst_noise *karst_noise_create(const karst_allocator *allocator, const karst_noise_def *def,
                                int dimensions, uint64_t seed, karst_simd simd,
                                karst_error *error) {
    if (!noise_check(def, dimensions, error) || !simd_choose(&simd, error))
        return NULL;
    karst_noise *noise = heap_zeroed(allocator, 1, sizeof *noise);
    if (!noise) {
        fail_memory(error);
        return NULL;
    }
    noise->kernels = KERNEL_SELECT(noise_kernels, simd);
    noise->dimensions = dimensions;
    noise->ridged = def->ridged;
    noise->octave_count = noise_octave_count(def);
    for (uint32_t i = 0; i < noise->octave_count; i++) {
        octave *wave = &noise->octaves[i];
        *wave = octave_of(def, dimensions, seed, i);
        if (dimensions == 3 && !add_lattices(allocator, wave)) {
            karst_noise_destroy(noise);
            fail_memory(error);
            return NULL;
        }
    }
    return noise;
}

void karst_noise_destroy(karst_noise *noise) {
    for (uint32_t i = 0; noise && i < noise->octave_count; i++) {
        karst_free(noise->octaves[i].latest);
        karst_free(noise->octaves[i].sheet);
    }
    karst_free(noise);
}

void karst_noise_grid(karst_noise *noise, karst_pos corner, float *values) {
    noise->kernels->grid(noise, corner, values);
}

float octave_share(const octave *wave, int32_t level) {
    return wave->lasting ? 1 : octave_resolved(wave, level);
}

float octave_resolved(const octave *wave, int32_t level) {
    uint32_t step = wave->step[0] > wave->step[2] ? wave->step[0] : wave->step[2];
    return clamp_f32(1 / lattice_cells(step, 1 << level) - 1, 0, 1);
}

float noise_hidden_mean(const karst_noise *noise, int32_t level) {
    /* The mean magnitude of an octave whose amplitude is 1, as measured. */
    float magnitude = noise->dimensions == 2 ? 0.25F : 0.178F, mean = 0;
    for (uint32_t i = 0; noise->ridged && i < noise->octave_count; i++) {
        const octave *wave = &noise->octaves[i];
        mean -= (1 - octave_share(wave, level)) * wave->amplitude * magnitude;
    }
    return mean;
}

range noise_range_at(const karst_noise *noise, int32_t level) {
    float faded = (noise->ridged ? 1.0F : 0) + noise_hidden_mean(noise, level);
    return octave_share(&noise->octaves[0], level) == 0 ? (range){faded, faded} : NOISE_RANGE;
}

/* A curve leaves its chord by at most length^2 / 8 times its second derivative, and along an axis
 * that of noise is at most 10 times the length of its gradients. */
float octave_straying(const octave *wave, float first, float second) {
    return (first * first + second * second) / 8 * 10.1F * wave->gradient;
}

float noise_hidden_reach(const karst_noise *noise, int32_t level) {
    float reach = NOISE_ROUNDING;
    for (uint32_t i = 0; i < noise->octave_count; i++) {
        const octave *wave = &noise->octaves[i];
        float x = lattice_cells(wave->step[0], 1 << level);
        float z = lattice_cells(wave->step[2], 1 << level);
        /* A crest between samples is a crease, so there the slope counts, which is under 3. */
        float crest = noise->ridged ? (x + z) / 2 * 3 * wave->gradient : 0;
        float straying = min_f32(octave_straying(wave, x, z) + crest, 2 * wave->amplitude);
        float share = octave_share(wave, level);
        reach += share * straying + (1 - share) * wave->amplitude;
    }
    return reach;
}
