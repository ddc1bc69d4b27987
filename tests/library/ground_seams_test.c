/* The smooth ground of a whole view: chunks agree where they meet, and things stand on it. */
#include "hills.h"
#include "karst/sculpt.h"
#include "karst/view.h"

#include <math.h>
#include <stdlib.h>

enum { DISTANCE = 64, INNER = 40 }; /* all chunks that reach within INNER blocks are meshed */

static const karst_vec3 EYE = {0, 64, 0};

typedef struct corner {
    uint64_t place; /* in the world */
    uint64_t look;
} corner;

typedef struct survey {
    LIST(corner) seams;
    /* Each directed edge adds the hash of its two ends, and its reverse takes that away. */
    uint64_t edge_sum;
    size_t edge_count;
} survey;

static karst_vec3 locate(const karst_view_event *event, uint32_t vertex) {
    karst_vec3 at = karst_ground_unpack(event->mesh->ground.vertices[vertex]).position;
    return (karst_vec3){at.x + event->pos.x * CHUNK_SIZE, at.y + event->pos.y * CHUNK_SIZE,
                        at.z + event->pos.z * CHUNK_SIZE};
}

static uint64_t key_of(karst_vec3 at) {
    return (uint64_t)((at.x + 512) * KARST_GROUND_STEPS) << 40 |
           (uint64_t)((at.z + 512) * KARST_GROUND_STEPS) << 20 |
           (uint64_t)(at.y * KARST_GROUND_STEPS);
}

static void add_edge(survey *found, karst_vec3 from, karst_vec3 to) {
    /* The world has no underside. */
    if (hypot(from.x + to.x, from.z + to.z) > 2 * INNER || from.y + to.y == 1)
        return;
    found->edge_sum +=
        hash_mix(key_of(from) * 3 + key_of(to)) - hash_mix(key_of(to) * 3 + key_of(from));
    found->edge_count++;
}

static bool is_multiple(double place, double step) {
    return fmod(place - 0.5, step) == 0;
}

/* Several vertices may round to the centre of one cell, so those are passed over. */
static bool is_on_seam(karst_vec3 at) {
    return (is_multiple(at.x, CHUNK_SIZE) || is_multiple(at.y, CHUNK_SIZE) ||
            is_multiple(at.z, CHUNK_SIZE)) &&
           !(is_multiple(at.x, 1) && is_multiple(at.y, 1) && is_multiple(at.z, 1));
}

static void add_chunk(survey *found, const karst_view_event *event) {
    const karst_ground_mesh *ground = &event->mesh->ground;
    for (uint32_t i = 0; i < ground->vertex_count; i++) {
        const uint32_t *words = ground->vertices[i].words;
        uint64_t look = (uint64_t)words[2] << 32 | words[1] >> 14 << 4 | words[0] >> 28;
        if (is_on_seam(locate(event, i)))
            assert_true(LIST_PUSH(NULL, found->seams, (corner){key_of(locate(event, i)), look}));
    }
    for (uint32_t i = 0; i < ground->patch_count; i++) {
        karst_ground_patch patch = ground->patches[i];
        for (uint32_t k = 0; k < patch.quad_count * 4; k++) {
            const uint16_t *at = ground->quads[patch.first_quad + k / 4].corners;
            add_edge(found, locate(event, patch.first_vertex + at[k % 4]),
                     locate(event, patch.first_vertex + at[(k + 1) % 4]));
        }
    }
}

static int compare_places(const void *a, const void *b) {
    uint64_t first = ((const corner *)a)->place, second = ((const corner *)b)->place;
    return (first > second) - (first < second);
}

static karst_view *finished_view(karst_world *world) {
    karst_view *view = NULL;
    assert_ok(view = karst_view_create(world, (karst_view_range){DISTANCE, 2 * DISTANCE}, &error));
    assert_ok(karst_view_finish(view, EYE, &error));
    return view;
}

static void chunks_join_with_no_gap_and_no_seam(void **state) {
    (void)state;
    karst_world *world = hills_create_smooth((karst_world_def){.threads = KARST_THREADS_NONE});
    uint64_t seed = 3;
    for (int i = 0; i < 150; i++)
        hills_fill(world, random_box(&seed, (karst_box){{-6, 2, -36}, {6, 60, 36}}, 3),
                   (const karst_block[]){GLOWSTONE, KARST_AIR, COBBLESTONE, BLUE_LAMP}[i % 4]);
    /* Chunks of nothing but air, whose walls are in their neighbours. */
    hills_fill(world, (karst_box){{-32, 0, -32}, {-1, HILLS_TOP, -1}}, KARST_AIR);
    karst_view *view = finished_view(world);
    survey found = {0};
    for (karst_view_event event; karst_view_poll(view, &event);)
        if (event.mesh)
            add_chunk(&found, &event);
    assert_true(found.edge_count > 10000 && found.edge_sum == 0);

    size_t shared = 0;
    corner *seams = found.seams.items;
    if (seams)
        qsort(seams, found.seams.count, sizeof *seams, compare_places);
    for (size_t i = 1; i < found.seams.count; i++) {
        if (seams[i].place == seams[i - 1].place) {
            assert_int_equal(seams[i].look, seams[i - 1].look);
            shared++;
        }
    }
    assert_true(shared > 1000);
    karst_free(seams);
    karst_view_destroy(view);
    assert_ok(karst_world_close(world, &error));
}

static void a_torch_stands_on_the_surface(void **state) {
    (void)state;
    static const double TOPS[] = {79.6, 80, 80.4};
    karst_world *world = hills_create((karst_world_def){.threads = KARST_THREADS_NONE});
    karst_sim *sim = NULL;
    assert_ok(sim = karst_sim_create(world, &(karst_sim_def){0}, &error));
    for (int i = 0; i < (int)LENGTH(TOPS); i++) {
        karst_stroke ball = {KARST_STROKE_RAISE, .centre = {5.5 + 10 * i, TOPS[i] - 4, 5.5},
                             .radius = 4, .block = DIRT};
        assert_ok(karst_sim_sculpt(sim, &ball, NULL, &error));
        hills_set(world, (karst_pos){5 + 10 * i, 80, 5}, TORCH);
    }
    karst_view *view = finished_view(world);
    size_t checked = 0;
    for (karst_view_event event; karst_view_poll(view, &event);) {
        for (uint32_t i = 0;
             event.mesh && event.pos.y == 2 && i < event.mesh->wide_starts[KARST_GROUP_COUNT];
             i++) {
            uint32_t low = event.mesh->wide_quads[i].quad.low;
            double foot = 80 + ((int32_t)(low << 12) >> 27) / 16.0, top = TOPS[(low & 31) / 10];
            assert_true(foot < top + 0.02 && foot > top - 0.1);
            checked++;
        }
    }
    assert_true(checked >= LENGTH(TOPS));
    karst_view_destroy(view);
    assert_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_join_with_no_gap_and_no_seam),
        cmocka_unit_test(a_torch_stands_on_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
