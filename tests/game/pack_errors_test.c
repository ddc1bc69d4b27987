#include "scratch_pack.h"
#include "support/test.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

typedef struct mistake {
    const char *code, *message;
} mistake;

static void assert_contains(const char *message, const char *part) {
    if (!strstr(message, part))
        fail_msg("\"%s\" is not in \"%s\"", part, message);
}

/* Each mistake is made on line 3, and its error must say so, once. */
static void assert_refused(const char *folder, const mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char code[512];
        char place[256];
        (void)snprintf(code, sizeof code, "local y = karst.y\n\n%s", mistakes[i].code);
        (void)snprintf(place, sizeof place, "%s/init.lua:3: ", folder);
        karst_error error = {0};
        pack_set *packs = scratch_pack_load(folder, code, &error);
        if (packs && pack_terrain(packs, "default", &error) && pack_terrain(packs, "a", &error))
            fail_msg("this loaded: %s", mistakes[i].code);
        pack_destroy(packs);
        assert_contains(error.message, mistakes[i].message);
        assert_contains(error.message, place);
        assert_null(strstr(error.message + strlen(place), "init.lua:"));
        assert_null(strchr(error.message, '\n'));
    }
}

static void lua_errors_have_a_place(void **state) {
    static const mistake MISTAKES[] = {
        {"local = 1", "near '='"},  {"karst.block { name = “a” }", "use plain spaces and quotes"},
        {"karst.blok {}", "blok"},  {"error('two\\nlines', 0)", "two lines"},
        {"error {}", "no message"}, {"require 'missing'", "missing.lua"},
    };
    assert_refused(*state, MISTAKES, LENGTH(MISTAKES));
}

static void wrong_blocks_are_explained(void **state) {
    static const mistake MISTAKES[] = {
        {"karst.block 'a'", "block must be a table, not \"a\""},
        {"karst.block {}", "block needs a value for name"},
        {"karst.block { name = 'Big Rock' }", "not \"Big Rock\""},
        {"karst.block { name = 'stone' }", "already a block called stone"},
        {"karst.block { name = 'air' }", "already a block called air"},
        {"karst.block { name = 'a', glwo = 1 }", "no key \"glwo\"; its keys are name, title"},
        {"karst.block { name = 'a', glow = 16 }", "glow must be a whole number from 0 to 15"},
        {"karst.block { name = 'a', glow = { 1, 2 } }", "glow must have 3 entries, not 2"},
        {"karst.block { name = 'a', dims = 1.5 }", "not 1.5"},
        {"karst.block { name = 'a', pass = 'x' }", "one of opaque, cutout, blended, not \"x\""},
        {"karst.block { name = 'a', passable = 1 }", "passable must be true or false, not 1"},
        {"karst.block { name = 'a', level = 1 }", "only a fluid"},
        {"karst.block { name = 'a', placed_as = 'b' }", "earlier block"},
        {"karst.block { name = 'a' }", "/textures/a.png"},
        {"karst.block { name = 'a', texture = '../b' }", "not \"../b\""},
        {"karst.block { name = 'a', texture = { top = 'dirt' } }", "texture has no key \"top\""},
        {"karst.block { name = 'a', states = { b = {} } }", "state b must have 1 to 1024"},
        {"karst.block { name = 'a', states = { b = { 1, '1' } } }", "lists 1 twice"},
        {"karst.block { name = 'a', states = { 'b' } }", "each with a name"},
        {"karst.block { name = 'a', model = {} }", "needs boxes"},
        {"karst.block { name = 'a', model = { boxes = { { to = 16 } }, tilt = 9 } }", "outside"},
        {"karst.block { name = 'a', model = { boxes = { { from = 9, to = 8 } } } }", "greater"},
        {"karst.block { name = 'a', form = 'ramp' }", "one of plain, axis, facing"},
        {"karst.block { name = 'a', like = 'b' }", "like must name an earlier block"},
        {"karst.block { name = 'a', like = 'torch', passable = false }", "its own passable"},
        {"karst.block { name = 'a', tint = 'red' }", "a colour such as 0xff8000, not \"red\""},
        {"karst.block { name = 'a', tint = 0x1000000 }", "a colour such as"},
        {"karst.block { name = 'a', texture = 7 }", "a name or a table, not 7"},
        {"karst.block { name = 'a', texture = { up = {} } }", "needs a value for name"},
        {"karst.block { name = 'a', texture = { name = 'dirt', turn = 45 } }", "not 45"},
        {"karst.block { name = 'dirt2', texture = 'dirt', fluid = 'lava', like = 'torch' }",
         "a fluid cannot have a model"},
        {"karst.block { name = 'a', model = { boxes = { { to = 8, omit = { 'top' } } } } }",
         "omit must be one of west, east"},
        {"karst.block { name = 'a', model = { boxes = { { to = 8, uv = { 1, 2 } } } } }",
         "uv must have 4 entries"},
        {"karst.block { name = 'a', model = { boxes = { { to = 8 } },"
         "collision = { { to = { 20, 8, 8 } } } } }",
         "outside its cell"},
        {"local b = {} for i = 1, 6 do b[i] = { to = 8, texture = { name = 'dirt', tint = i } } "
         "end "
         "karst.block { name = 'a', model = { boxes = b } }",
         "at most 5 textures"},
        {"for i = 1, 2048 do karst.block { name = 'a' .. i, texture = 'dirt', tint = i } end",
         "at most 2047 mixes"},
        {"for i = 1, 300 do karst.block { name = 'a' .. i, like = 'brick_wall', texture = 'dirt' } "
         "end",
         "at most 65534 block states"},
    };
    assert_refused(*state, MISTAKES, LENGTH(MISTAKES));
}

static void wrong_terrains_are_explained(void **state) {
    static const mistake MISTAKES[] = {
        {"karst.terrain { name = 'flat' }", "already a terrain called flat"},
        {"karst.terrain { name = 'a', density = y }", "terrain a needs a value for ground"},
        {"karst.terrain { name = 'a', density = 'y' }", "a field or a number, not \"y\""},
        {"karst.terrain { name = 'a', sea = 'water' }", "needs a value for sea_level"},
        {"karst.terrain { name = 'a', ground = 'ston' }", "an earlier block"},
        {"karst.terrain { name = 'a', rules = { block = 'dirt' } }", "rules must be a list"},
        {"karst.terrain { name = 'a', rules = { { depth = 1 } } }", "rule 1 has no key \"depth\""},
        {"karst.terrain { name = 'a', ground = 'oak_log[axis=w]' }", "an earlier block"},
        {"karst.terrain { name = 'a', tint = { red = y } }", "red may depend on neither y"},
        {"karst.terrain { name = 'a', scatters = { { spacing = 9 } } }", "a list of templates"},
        {"karst.terrain { name = 'a', options = { { name = 'b' } } }", "a value for default"},
        {"karst.terrain { name = 'a', build = print, ground = 'dirt' }", "belongs in the table"},
        {"karst.terrain { name = 'a', build = function() end }", "must be a table, not nil"},
        {"karst.terrain { name = 'a', build = function() karst.block {} end }", "being built"},
        {"karst.extend('moon', print)", "no terrain called \"moon\""},
        {"karst.extend('default', function() return { covers = { {} } } end)", "default: cover 1"},
        {"karst.template():fill(0, 0, 0, 512, 0, 0, 'dirt')", "at most 512 cells"},
        {"karst.template():set(0, 0, 0)", "an earlier block"},
        {"karst.template { layers = { 'ab c' }, key = {} }", "equally long"},
        {"karst.template { layers = { '█. ..' }, key = {} }", "only ASCII"},
        {"karst.template { layers = { 'a' }, key = {} }", "no block for 'a'"},
        {"karst.terrain { name = 'a', carvers = { {} } }", "carver 1 needs a value for where"},
        {"karst.noise2 {}", "needs a value for wavelength"},
        {"karst.noise3 { wavelength = 8, octaves = 4 }", "fewer octaves"},
        {"y = y + {}", "a field or a number, not table"},
        {"y = y + 0 / 0", "within 1e30"},
        {"y = y / y", "only by a number"},
        {"y = y:min(1, 2)", "expected 2 values"},
        {"y = y:spline { { 1, 0 }, { 1, 1 } }", "point 2"},
        {"for _ = 1, 2000 do y = y:abs() end", "at most 1024 fields"},
        {"for i = 1, 600 do y = y + i end karst.terrain { name = 'a', density = y }", "at most"},
    };
    assert_refused(*state, MISTAKES, LENGTH(MISTAKES));
}

static void scripts_stay_within_their_limits(void **state) {
    static const mistake MISTAKES[] = {
        {"while true do end", "within 1 second"},
        {"local s = 'x' while true do s = s .. s end", "at most 64 MB"},
        {"local t = {} for i = 50, 0, -1 do t[1 << i] = 1 end table.remove(t, 1)", "at most"},
        {"require 'init'", "still running"},
        {"require '../base/init'", "require takes a name"},
        {"require 'compiled'", "binary chunk"},
    };
    scratch_pack_write(*state, "compiled.lua", "\033Lua");
    assert_refused(*state, MISTAKES, LENGTH(MISTAKES));
}

static void scripts_can_only_compute(void **state) {
    pack_set *packs = NULL;
    assert_ok(packs = scratch_pack_load(
                  *state,
                  "local t = {} table.insert(t, 7) assert(table.remove(t) == 7)"
                  "assert(not (io or os or package or debug or coroutine or load or loadfile or "
                  "dofile or pcall or xpcall or setmetatable or getmetatable or collectgarbage or "
                  "(''):lower().dump or string.find or string.rep or karst.y.__index))",
                  &error));
    pack_destroy(packs);
}

static void bad_pictures_are_named(void **state) {
    static const mistake MISTAKES[] = {
        {"karst.block { name = 'small' }", "small.png must be 16x16 pixels, not 2x1"},
        {"karst.block { name = 'text' }", "text.png is not a readable PNG"},
    };
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 1};
    const char *path = scratch_pack_path(*state, "textures/small.png");
    assert_true(png_image_write_to_file(&image, path, false, "ab", 0, NULL));
    scratch_pack_write(*state, "textures/text.png", "This is no picture.");
    assert_refused(*state, MISTAKES, LENGTH(MISTAKES));
}

static void a_folder_with_no_script_is_no_pack(void **state) {
    karst_error error = {0};
    assert_null(pack_load((const char *[]){*state}, 1, &error));
    assert_int_equal(error.code, KARST_ERROR_NOT_FOUND);
    assert_contains(error.message, *state);
    assert_contains(error.message, "init.lua");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_pack_test(lua_errors_have_a_place),
        scratch_pack_test(wrong_blocks_are_explained),
        scratch_pack_test(wrong_terrains_are_explained),
        scratch_pack_test(scripts_stay_within_their_limits),
        scratch_pack_test(scripts_can_only_compute),
        scratch_pack_test(bad_pictures_are_named),
        scratch_pack_test(a_folder_with_no_script_is_no_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
