#include "terrain/sampler.h"

#include "base/memory.h"

#include <string.h>

bool sampler_prepare(sampler *fields, const program *code, uint64_t seed, karst_simd simd) {
    fields->code = code;
    memcpy(fields->ranges, code->ranges, sizeof fields->ranges);
    /* One more than needed, since asking for nothing may give NULL. */
    fields->planes =
        heap_aligned(code->heap, sizeof(float[PLANE_FLOATS]) * (code->slot_counts[IN_PLANE] + 1U));
    fields->tiles =
        heap_aligned(code->heap, sizeof(float[PLANE_FLOATS]) * (code->slot_counts[IN_TILE] + 1U));
    fields->highs =
        heap_aligned(code->heap, sizeof(float[PLANE_FLOATS]) * (code->slot_counts[IN_TILE] + 1U));
    fields->noises = heap_zeroed(code->heap, code->noises.count + 1, sizeof *fields->noises);
    fields->constants = heap_aligned(code->heap, sizeof(float[ROW_WIDTH]) * code->field_count);
    fields->passes = heap_zeroed(code->heap, code->field_count, sizeof *fields->passes);
    if (!fields->planes || !fields->tiles || !fields->highs || !fields->noises ||
        !fields->constants || !fields->passes)
        return false;
    for (size_t i = 0; i < code->noises.count; i++) {
        const program_noise *source = &code->noises.items[i];
        fields->noises[i].noise =
            karst_noise_create(code->heap, &source->def, source->dimensions, seed, simd, NULL);
        if (!fields->noises[i].noise)
            return false;
        fields->noises[i].noise->octaves[0].lasting = source->lasting;
    }
    return true;
}

void sampler_clear(sampler *fields) {
    for (size_t i = 0; fields->noises && i < fields->code->noises.count; i++)
        karst_noise_destroy(fields->noises[i].noise);
    karst_free(fields->noises);
    karst_free(fields->planes);
    karst_free(fields->tiles);
    karst_free(fields->highs);
    karst_free(fields->constants);
    karst_free(fields->passes);
}

/* The layers being judged. Only a band has a corner. */
typedef struct stratum {
    int32_t low_y, high_y;
    const karst_pos *corner;
    int band;
} stratum;

static range noise_range(sampled_noise *source, stratum layers) {
    if (!layers.corner)
        return SOLID_NOISE_RANGE;
    if (!source->bounded || memcmp(&source->corner, layers.corner, sizeof source->corner) != 0) {
        source->corner = *layers.corner;
        source->bounded = true;
        source->noise->kernels->bound(source->noise, source->corner, source->bands);
    }
    return source->bands[layers.band];
}

/* Along x or z, from the block at `first`, and one more each way for slopes. */
static range tile_range(const sampler *fields, int32_t first) {
    return (range){(float)(first - 1), (float)(first + (CHUNK_SIZE << fields->grid.level))};
}

/* 2D noise and the image go by the range of their samples, which `enter` leaves. */
static range step_range(sampler *fields, const step *next, stratum layers) {
    const range *ranges = fields->ranges;
    switch (next->op) {
    case KARST_FIELD_X:
        return tile_range(fields, fields->origin.x);
    case KARST_FIELD_Z:
        return tile_range(fields, fields->origin.z);
    case KARST_FIELD_NOISE2:
        return range_within(range_padded(ranges[next->out.field],
                                         noise_hidden_reach(fields->noises[next->table_index].noise,
                                                            fields->grid.level)),
                            NOISE_RANGE);
    case KARST_FIELD_IMAGE:
        return image_range(&fields->code->picture, ranges[next->out.field], fields->grid.level);
    case KARST_FIELD_SLOPE:
        return range_slope(ranges[next->in[0].field]);
    case KARST_FIELD_Y:
        return (range){(float)layers.low_y, (float)layers.high_y};
    case KARST_FIELD_NOISE3:
        return noise_range(&fields->noises[next->table_index], layers);
    case KARST_FIELD_SPLINE:
        return spline_range(&fields->code->splines.items[next->table_index],
                            ranges[next->in[0].field]);
    default:
        return formula_range(next->sum, ranges[next->in[0].field], ranges[next->in[1].field],
                             ranges[next->in[2].field]);
    }
}

static void bound_steps(sampler *fields, step_span span, stratum layers) {
    for (uint32_t i = span.first; i < span.end; i++) {
        const step *next = &fields->code->steps.items[i];
        fields->ranges[next->out.field] = step_range(fields, next, layers);
    }
}

void sampler_widen(sampler *fields) {
    if (fields->grid.level > 0)
        bound_steps(fields, fields->code->per_column, (stratum){0});
}

static verdict judge_less(sampler *fields, const test *asked, stratum layers) {
    bound_steps(fields, (step_span){asked->per_chunk.first, asked->per_tile.end}, layers);
    range value = fields->ranges[asked->value.field], limit = fields->ranges[asked->limit.field];
    if (asked->magnitude)
        value = range_abs(value);
    if (value.high < limit.low)
        return EVERYWHERE;
    return value.low >= limit.high ? NOWHERE : SOMEWHERE;
}

verdict sampler_judge(sampler *fields, uint32_t test_index, int32_t low_y, int32_t high_y) {
    const test *asked = &fields->code->tests.items[test_index];
    if (asked->kind == TEST_LESS)
        return judge_less(fields, asked, (stratum){.low_y = low_y, .high_y = high_y});
    verdict first = sampler_judge(fields, asked->sides[0], low_y, high_y);
    verdict second = sampler_judge(fields, asked->sides[1], low_y, high_y);
    return (first > second) == (asked->kind == TEST_EITHER) ? first : second;
}

verdict sampler_judge_band(sampler *fields, const test *asked, karst_pos corner, int band) {
    stratum layers = {.low_y = corner.y + band * BAND_HEIGHT, .band = band};
    layers.high_y = layers.low_y + BAND_HEIGHT - 1;
    verdict rough = judge_less(fields, asked, layers);
    layers.corner = &corner;
    return rough == SOMEWHERE ? judge_less(fields, asked, layers) : rough;
}

int32_t sampler_highest(sampler *fields, uint32_t test_index, int32_t height, int32_t first,
                        int32_t count) {
    if (sampler_judge(fields, test_index, first * height, (first + count) * height - 1) == NOWHERE)
        return -1;
    if (count == 1)
        return first;
    int32_t half = count / 2;
    int32_t found = sampler_highest(fields, test_index, height, first + half, count - half);
    return found >= 0 ? found : sampler_highest(fields, test_index, height, first, half);
}
