local block = karst.block

local cross = {
    boxes = { { from = { 8, 0, 0 }, to = { 8, 16, 16 } }, { from = { 0, 0, 8 }, to = { 16, 16, 8 } } },
    turn = 45,
}
for _, name in ipairs {
    "grass", "fern", "dead_bush", "dandelion", "poppy", "cornflower", "oxeye_daisy", "blue_orchid",
    "pink_tulip", "red_mushroom", "brown_mushroom", "sugar_cane",
} do
    block { name = name, pass = "cutout", passable = true, model = cross }
end

block {
    name = "cactus",
    texture = { all = "cactus_side", up = "cactus_top", down = "cactus_top" },
    model = { boxes = { { from = { 1, 0, 1 }, to = { 15, 16, 15 } } } },
}
block { name = "lily_pad", pass = "cutout", model = { boxes = { { to = { 16, 0, 16 } } } } }
