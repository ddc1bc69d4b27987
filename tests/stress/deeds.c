#include "stress/deeds.h"

#include <stdio.h>

#define PICK(self, words) (words)[bot_roll(self, 0, LENGTH(words) - 1)]
#define XYZ(pos) (pos).x, (pos).y, (pos).z

static const char *const GROUNDS[] = {"stone", "dirt", "grass_block", "sand", "glowstone"};
static const char *const LAMPS[] = {"torch", "glowstone", "cyan_lamp", "lantern", "lava"};
static const char *const BLOCKS[] = {"air",
                                     "air",
                                     "air",
                                     "stone",
                                     "oak_planks",
                                     "glass",
                                     "oak_leaves",
                                     "oak_fence",
                                     "oak_stairs",
                                     "stone_slab",
                                     "red_stained_glass",
                                     "glowstone",
                                     "water",
                                     "gravel",
                                     "glass_pane",
                                     "oak_slab[waterlogged=true]"};

static const karst_box WORLD = {{-KARST_WORLD_RADIUS, 0, -KARST_WORLD_RADIUS},
                                {KARST_WORLD_RADIUS - 1, 700, KARST_WORLD_RADIUS - 1}};

typedef struct box_words {
    char text[80];
} box_words;

static box_words words_of(karst_box box) {
    box_words words;
    (void)snprintf(words.text, sizeof words.text, "%d %d %d %d %d %d", XYZ(box.min), XYZ(box.max));
    return words;
}

static karst_pos kept_inside(karst_pos pos) {
    return (karst_pos){clamp_i32(pos.x, WORLD.min.x, WORLD.max.x), clamp_i32(pos.y, 0, WORLD.max.y),
                       clamp_i32(pos.z, WORLD.min.z, WORLD.max.z)};
}

static karst_box around(karst_pos pos, int32_t reach) {
    pos = kept_inside(pos);
    return box_overlap(WORLD, box_grown((karst_box){pos, pos}, reach));
}

static karst_pos on_top(bot *self, karst_pos pos) {
    assert_ok(karst_world_height(self->world, pos.x, pos.z, &pos.y, &error));
    pos.y++;
    return kept_inside(pos);
}

/* Often where it last worked, so that edits overtake the jobs of others, and often at the side of a
 * chunk. Otherwise on the ground: nearby, or out where there are only far tiles. */
static karst_pos choose_spot(bot *self) {
    int32_t kind = bot_roll(self, 0, 19);
    int32_t reach = kind < 9 ? 10 : kind < 17 ? 40 : kind < 19 ? 250 : 2000;
    karst_pos spot =
        random_pos(&self->random, around(kind < 7 ? self->busy_at : bot_feet(self), reach));
    if (kind % 3 == 0)
        spot.x = (spot.x | CHUNK_MASK) + bot_roll(self, -1, 2);
    spot = kept_inside(spot);
    return self->busy_at = kind < 9 ? spot : on_top(self, spot);
}

static karst_box choose_box(bot *self, int32_t side) {
    karst_pos spot = choose_spot(self);
    return karst_box_between(spot, random_pos(&self->random, around(spot, side - 1)));
}

/* ---- Moving ---- */

void deed_go_to(bot *self, karst_pos place) {
    self->busy_at = on_top(self, place);
    assert_true(bot_say(self, "tp %d %d %d", XYZ(self->busy_at)));
}

static void move(bot *self, uint32_t keys, int frames) {
    karst_player_look(self->player, bot_roll(self, 0, 359), bot_roll(self, -60, 20));
    karst_player_set_keys(self->player, keys);
    bot_play(self, frames);
    karst_player_set_keys(self->player, 0);
    self->busy_at = bot_feet(self);
}

static void walk(bot *self) {
    karst_player_set_flying(self->player, false);
    move(self, KARST_KEY_FORWARD | (uint32_t)bot_roll(self, 0, 2 * KARST_KEY_SPRINT - 1), 40);
}

static void fly(bot *self) {
    static const uint32_t climbs[] = {0, 0, KARST_KEY_JUMP, KARST_KEY_SNEAK};
    karst_player_set_flying(self->player, true);
    karst_player_set_noclip(self->player, bot_roll(self, 0, 1));
    karst_player_set_fly_speed(self->player, KARST_FLY_SPEED_MAX >> bot_roll(self, 0, 5));
    move(self, KARST_KEY_FORWARD | PICK(self, climbs), 15);
}

static void teleport_near(bot *self) {
    deed_go_to(self, random_pos(&self->random, around(bot_feet(self), 200)));
}

static void teleport_far(bot *self) {
    karst_pos place =
        random_pos(&self->random, around((karst_pos){0}, 1 << bot_roll(self, 10, 30)));
    if (bot_roll(self, 0, 7) == 0)
        place.x = place.x < 0 ? WORLD.min.x : WORLD.max.x;
    deed_go_to(self, self->haunts[bot_roll(self, 1, BOT_HAUNT_LIMIT - 1)] = place);
}

static void come_back(bot *self) {
    deed_go_to(self, self->haunts[max_i32(0, bot_roll(self, -6, BOT_HAUNT_LIMIT - 1))]);
}

static void travel(bot *self) {
    static const char *const names[] = {"overworld", "overworld", "overworld", "underworld",
                                        "flat"};
    assert_true(bot_say(self, "dimension %s", PICK(self, names)));
    self->busy_at = bot_feet(self);
}

static void change_range(bot *self) {
    bot_set_range(self, (size_t)bot_roll(self, 0, INT32_MAX));
}

/* ---- Editing ---- */

static void use_hands(bot *self) {
    bot_say(self, "give %s", bot_roll(self, 0, 1) ? PICK(self, LAMPS) : "oak_door");
    for (int i = 0; i < 6; i++) {
        karst_player_look(self->player, bot_roll(self, 0, 359), bot_roll(self, -80, 0));
        assert_ok((i % 2 ? karst_player_place : karst_player_break)(self->player, &error));
        bot_play(self, 1);
    }
    self->busy_at = bot_feet(self);
}

static void dig(bot *self) {
    karst_box shaft = choose_box(self, 6);
    shaft.min.y = max_i32(0, shaft.min.y - bot_roll(self, 0, 80));
    bot_say(self, "fill %s air", words_of(shaft).text);
}

static void put(bot *self, int32_t side, const char *block) {
    bot_say(self, "fill %s %s", words_of(choose_box(self, side)).text, block);
}

static void place_lamps(bot *self) {
    for (int i = 0; i < 4; i++) {
        put(self, 1, PICK(self, LAMPS));
        bot_play(self, i % 2);
    }
}

static void flood(bot *self) {
    put(self, 8, bot_roll(self, 0, 2) ? "water" : "lava");
    bot_play(self, 30);
}

static void drop_sand(bot *self) {
    karst_box heap = choose_box(self, 6);
    heap.min.y = heap.max.y += bot_roll(self, 1, 30);
    heap.max.y += 2;
    bot_say(self, "fill %s sand", words_of(heap).text);
    bot_play(self, 10);
}

static void build(bot *self) {
    static const char *const shapes[] = {"fill", "fill", "walls", "faces", "sphere", "cylinder"};
    const char *shape = PICK(self, shapes), *block = PICK(self, BLOCKS);
    bot_say(self, "%s %s %s", shape, words_of(choose_box(self, 30)).text, block);
}

static void roof_over(bot *self) {
    karst_box roof = choose_box(self, 70);
    roof.min.y = roof.max.y += bot_roll(self, 0, 300);
    bot_say(self, "fill %s %s", words_of(roof).text, PICK(self, BLOCKS));
}

static void paste(bot *self) {
    bot_say(self, "copy %s", words_of(choose_box(self, 50)).text);
    bot_say(self, bot_roll(self, 0, 1) ? "rotate 90" : "flip x");
    karst_pos to = choose_spot(self);
    bot_say(self, "paste %d %d %d %s", XYZ(to), bot_roll(self, 0, 1) ? "skip-air" : "");
}

static void sculpt(bot *self) {
    static const char *const strokes[] = {"dig", "smooth", "raise", "paint"};
    for (int i = 0; i < 3; i++) {
        int32_t kind = bot_roll(self, 0, 3), radius = bot_roll(self, 1, 12);
        karst_pos at = choose_spot(self);
        bot_say(self, "%s %d %d %d %d.5 %s", strokes[kind], XYZ(at), radius,
                kind < 2 ? "" : PICK(self, GROUNDS));
        bot_play(self, i % 2);
    }
}

/* Large enough to go to the workers, to wait for its save, and in time to fill history. */
static void remake_land(bot *self) {
    karst_box land = around(choose_spot(self), bot_roll(self, 20, 20 + self->shown.range.detail));
    bot_say(self, "replace %s stone %s", words_of(land).text,
            bot_roll(self, 0, 1) ? "dirt" : "air");
}

static void undo(bot *self) {
    for (int steps = bot_roll(self, 1, 6); steps > 0; steps--)
        bot_say(self, "undo");
    bot_play(self, bot_roll(self, 0, 2));
    for (int steps = bot_roll(self, 0, 6); steps > 0; steps--)
        bot_say(self, "redo");
}

/* No tick comes between these, so undo and redo must be exact. */
static void change_mind(bot *self) {
    karst_box box = choose_box(self, 30), seen = around(box.min, 40);
    uint64_t before = hills_hash(self->world, seen);
    if (bot_roll(self, 0, 1))
        bot_say(self, "fill %s %s", words_of(box).text, PICK(self, BLOCKS));
    else
        bot_say(self, "raise %d %d %d 7 dirt", XYZ(box.min));
    uint64_t after = hills_hash(self->world, seen);
    if (after == before)
        return;
    assert_true(bot_say(self, "undo"));
    assert_int_equal(hills_hash(self->world, seen), before);
    assert_true(bot_say(self, "redo"));
    assert_int_equal(hills_hash(self->world, seen), after);
}

static bool lose_patience(void *patience, double done) {
    (void)done;
    return --*(int32_t *)patience > 0;
}

static void cancel(bot *self) {
    karst_box box = choose_box(self, 90);
    uint64_t before = hills_hash(self->world, box);
    int32_t patience = bot_roll(self, 1, 12);
    karst_world_watch(self->world, (karst_watcher){lose_patience, &patience});
    bool done = bot_say(self, "fill %s %s", words_of(box).text, PICK(self, BLOCKS));
    karst_world_watch(self->world, (karst_watcher){0});
    assert_true(done || hills_hash(self->world, box) == before);
}

static void wait_a_while(bot *self) {
    bot_say(self, "time %d:00", bot_roll(self, 5, 19));
    bot_play(self, 20);
}

const deed DEEDS[] = {
    {"walk", 6, walk},
    {"fly", 5, fly},
    {"teleport near", 2, teleport_near},
    {"teleport far", 1, teleport_far},
    {"come back", 2, come_back},
    {"travel", 1, travel},
    {"change range", 1, change_range},
    {"use hands", 10, use_hands},
    {"dig", 10, dig},
    {"place lamps", 10, place_lamps},
    {"flood", 6, flood},
    {"drop sand", 5, drop_sand},
    {"build", 12, build},
    {"roof over", 3, roof_over},
    {"paste", 6, paste},
    {"sculpt", 12, sculpt},
    {"remake land", 1, remake_land},
    {"undo and redo", 10, undo},
    {"change mind", 4, change_mind},
    {"cancel", 2, cancel},
    {"wait", 3, wait_a_while},
};

size_t deed_choose(bot *self) {
    int total = 0;
    for (size_t i = 0; i < DEED_COUNT; i++)
        total += DEEDS[i].weight;
    size_t chosen = 0;
    for (int lot = bot_roll(self, 1, total); (lot -= DEEDS[chosen].weight) > 0;)
        chosen++;
    return chosen;
}
