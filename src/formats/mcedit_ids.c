#include "formats/mcedit_ids.h"

#include "formats/spelling.h"

#define COLORS                                                                                     \
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown "     \
    "green red black"
#define COLOR "{15:" COLORS "}"
#define WOOD "{7:oak spruce birch jungle acacia dark_oak}"

#define AIMED "facing={7:down up north south west east}"
#define LEVEL "facing={7:north north north south west east}"
#define SWNE "facing={3:south west north east}"
#define AXIS "axis={12:y x z y}"
#define HALF "half={256:lower upper}"
#define SLOPES "north_south east_west ascending_east ascending_west ascending_north ascending_south"

#define LOG "_{12:log log log wood}[" AXIS "]"
#define LEAVES "_leaves[persistent={4:false true}]"
#define SLAB "_slab[type={8:bottom top}," DRY "]"
#define STAIRS                                                                                     \
    "_stairs[facing={3:east west south north},half={4:bottom top},shape=straight," DRY "]"
#define DOOR                                                                                       \
    "_door[facing={3:east south west north},open={4:false true},hinge={16:left "                   \
    "right},powered={32:false true}," HALF "]"
#define TRAPDOOR                                                                                   \
    "_trapdoor[facing={3:north south west east},open={4:false true},half={8:bottom top}]"
#define GATE "_fence_gate[" SWNE ",open={4:false true},powered={8:false true}]"
#define BUTTON                                                                                     \
    "_button[face={7:ceiling wall wall wall wall floor},facing={7:north east west south "          \
    "north},powered={8:false true}]"
#define RAIL "[shape={7:" SLOPES "},powered={8:false true}," DRY "]"
#define CHEST "chest[" LEVEL ",type={0x30:single left right}]"
#define COMMAND "[" AIMED ",conditional={8:false true}]"
#define COMPARATOR "comparator[" SWNE ",mode={4:compare subtract},powered={8:false true}]"
#define REDSTONE_TORCH                                                                             \
    "redstone_{7:torch[ wall_torch[facing=east, wall_torch[facing=west, wall_torch[facing=south, " \
    "wall_torch[facing=north,}"
/* Which sides show the cap is not kept. */
#define MUSHROOM(cap)                                                                              \
    "{15:" cap " " cap " " cap " " cap " " cap " " cap " " cap " " cap " " cap " " cap             \
    " mushroom_stem " cap " " cap " " cap " " cap " mushroom_stem}"

const char *const MCEDIT_BLOCKS[ID_COUNT] = {
    [0] = "air",
    [1] = "{7:stone granite polished_granite diorite polished_diorite andesite polished_andesite}",
    [2] = "grass_block[snowy={16:false true}]",
    [3] = "{3:dirt coarse_dirt podzol}",
    [4] = "cobblestone",
    [5] = WOOD "_planks",
    [6] = WOOD "_sapling[stage={8}]",
    [7] = "bedrock",
    [8] = "water[level={15}]",
    [9] = "water[level={15}]",
    [10] = "lava[level={15}]",
    [11] = "lava[level={15}]",
    [12] = "{1:sand red_sand}",
    [13] = "gravel",
    [14] = "gold_ore",
    [15] = "iron_ore",
    [16] = "coal_ore",
    [17] = "{3:oak spruce birch jungle}" LOG,
    [18] = "{3:oak spruce birch jungle}" LEAVES,
    [19] = "{1:sponge wet_sponge}",
    [20] = "glass",
    [21] = "lapis_ore",
    [22] = "lapis_block",
    [23] = "dispenser[" AIMED ",triggered={8:false true}]",
    [24] = "{3:sandstone chiseled_sandstone cut_sandstone}",
    [25] = "note_block",
    [26] = "{0xf0:" COLORS "}_bed[" SWNE ",occupied={4:false true},part={8:foot head}]",
    [27] = "powered_rail" RAIL,
    [28] = "detector_rail" RAIL,
    [29] = "sticky_piston[" AIMED ",extended={8:false true}]",
    [30] = "cobweb",
    [31] = "{3:dead_bush grass fern}",
    [32] = "dead_bush",
    [33] = "piston[" AIMED ",extended={8:false true}]",
    [34] = "piston_head[" AIMED ",short=false,type={8:normal sticky}]",
    [35] = COLOR "_wool",
    [36] = "moving_piston[" AIMED ",type={8:normal sticky}]",
    [37] = "dandelion",
    [38] = "{15:poppy blue_orchid allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip "
           "oxeye_daisy}",
    [39] = "brown_mushroom",
    [40] = "red_mushroom",
    [41] = "gold_block",
    [42] = "iron_block",
    [43] = "{15:smooth_stone_slab[type=double] sandstone_slab[type=double] "
           "petrified_oak_slab[type=double] cobblestone_slab[type=double] brick_slab[type=double] "
           "stone_brick_slab[type=double] nether_brick_slab[type=double] quartz_slab[type=double] "
           "smooth_stone smooth_sandstone petrified_oak_slab[type=double] "
           "cobblestone_slab[type=double] brick_slab[type=double] stone_brick_slab[type=double] "
           "nether_brick_slab[type=double] smooth_quartz}",
    [44] = "{7:smooth_stone sandstone petrified_oak cobblestone brick stone_brick nether_brick "
           "quartz}" SLAB,
    [45] = "bricks",
    [46] = "tnt[unstable={1:false true}]",
    [47] = "bookshelf",
    [48] = "mossy_cobblestone",
    [49] = "obsidian",
    [50] = "{7:torch wall_torch[facing=east] wall_torch[facing=west] wall_torch[facing=south] "
           "wall_torch[facing=north]}",
    [51] = "fire[age={15}]",
    [52] = "spawner",
    [53] = "oak" STAIRS,
    [54] = CHEST,
    [55] = "redstone_wire[power={15},west={0x30:none side up},east={0xc0:none side "
           "up},north={0x300:none side up},south={0xc00:none side up}]",
    [56] = "diamond_ore",
    [57] = "diamond_block",
    [58] = "crafting_table",
    [59] = "wheat[age={7}]",
    [60] = "farmland[moisture={7}]",
    [61] = "furnace[" LEVEL ",lit=false]",
    [62] = "furnace[" LEVEL ",lit=true]",
    [63] = "oak_sign[rotation={15}," DRY "]",
    [64] = "oak" DOOR,
    [65] = "ladder[" LEVEL "]",
    [66] = "rail[shape={15:" SLOPES " south_east south_west north_west north_east}]",
    [67] = "cobblestone" STAIRS,
    [68] = "oak_wall_sign[" LEVEL "," DRY "]",
    [69] = "lever[face={7:ceiling wall wall wall wall floor floor ceiling},facing={7:west east "
           "west south north north west north},powered={8:false true}]",
    [70] = "stone_pressure_plate[powered={1:false true}]",
    [71] = "iron" DOOR,
    [72] = "oak_pressure_plate[powered={1:false true}]",
    [73] = "redstone_ore[lit=false]",
    [74] = "redstone_ore[lit=true]",
    [75] = REDSTONE_TORCH "lit=false]",
    [76] = REDSTONE_TORCH "lit=true]",
    [77] = "stone" BUTTON,
    [78] = "snow[layers={7:1 2 3 4 5 6 7 8}]",
    [79] = "ice",
    [80] = "snow_block",
    [81] = "cactus[age={15}]",
    [82] = "clay",
    [83] = "sugar_cane[age={15}]",
    [84] = "jukebox[has_record={1:false true}]",
    [85] = "oak_fence" UNJOINED,
    [86] = "carved_pumpkin[" SWNE "]",
    [87] = "netherrack",
    [88] = "soul_sand",
    [89] = "glowstone",
    [90] = "nether_portal[axis={3:x x z}]",
    [91] = "jack_o_lantern[" SWNE "]",
    [92] = "cake[bites={7}]",
    [93] = "repeater[" SWNE ",delay={12:1 2 3 4},powered=false]",
    [94] = "repeater[" SWNE ",delay={12:1 2 3 4},powered=true]",
    [95] = COLOR "_stained_glass",
    [96] = "oak" TRAPDOOR,
    [97] = "infested_{7:stone cobblestone stone_bricks mossy_stone_bricks cracked_stone_bricks "
           "chiseled_stone_bricks}",
    [98] = "{3:stone mossy_stone cracked_stone chiseled_stone}_bricks",
    [99] = MUSHROOM("brown_mushroom_block"),
    [100] = MUSHROOM("red_mushroom_block"),
    [101] = "iron_bars" UNJOINED,
    [102] = "glass_pane" UNJOINED,
    [103] = "melon",
    [104] = "pumpkin_stem[age={7}]",
    [105] = "melon_stem[age={7}]",
    [106] = "vine[south={1:false true},west={2:false true},north={4:false true},east={8:false "
            "true},up=false]",
    [107] = "oak" GATE,
    [108] = "brick" STAIRS,
    [109] = "stone_brick" STAIRS,
    [110] = "mycelium[snowy=false]",
    [111] = "lily_pad",
    [112] = "nether_bricks",
    [113] = "nether_brick_fence" UNJOINED,
    [114] = "nether_brick" STAIRS,
    [115] = "nether_wart[age={3}]",
    [116] = "enchanting_table",
    [117] = "brewing_stand[has_bottle_0={1:false true},has_bottle_1={2:false "
            "true},has_bottle_2={4:false true}]",
    [118] = "cauldron[level={3}]",
    [119] = "end_portal",
    [120] = "end_portal_frame[" SWNE ",eye={4:false true}]",
    [121] = "end_stone",
    [122] = "dragon_egg",
    [123] = "redstone_lamp[lit=false]",
    [124] = "redstone_lamp[lit=true]",
    [125] = WOOD "_slab[type=double]",
    [126] = WOOD SLAB,
    [127] = "cocoa[" SWNE ",age={12}]",
    [128] = "sandstone" STAIRS,
    [129] = "emerald_ore",
    [130] = "ender_chest[" LEVEL "," DRY "]",
    [131] = "tripwire_hook[" SWNE ",attached={4:false true},powered={8:false true}]",
    [132] = "tripwire[powered={1:false true},attached={4:false true},disarmed={8:false true}]",
    [133] = "emerald_block",
    [134] = "spruce" STAIRS,
    [135] = "birch" STAIRS,
    [136] = "jungle" STAIRS,
    [137] = "command_block" COMMAND,
    [138] = "beacon",
    [139] = "{1:cobblestone mossy_cobblestone}_wall" LONE_WALL,
    [140] =
        "{0x1f0:flower_pot potted_oak_sapling potted_spruce_sapling potted_birch_sapling "
        "potted_jungle_sapling potted_acacia_sapling potted_dark_oak_sapling potted_poppy "
        "potted_blue_orchid potted_allium potted_azure_bluet potted_red_tulip potted_orange_tulip "
        "potted_white_tulip potted_pink_tulip potted_oxeye_daisy potted_dandelion "
        "potted_red_mushroom potted_brown_mushroom potted_cactus potted_dead_bush potted_fern}",
    [141] = "carrots[age={7}]",
    [142] = "potatoes[age={7}]",
    [143] = "oak" BUTTON,
    [144] = "{0xf0:skeleton wither_skeleton zombie player creeper dragon}{6:_ _wall_ "
            "_wall_}{0xf0:skull skull head head head head}{7:[rotation=0] [rotation=0] "
            "[facing=north] [facing=south] [facing=west] [facing=east]}",
    [145] = "{12:anvil chipped_anvil damaged_anvil}[" SWNE "]",
    [146] = "trapped_" CHEST,
    [147] = "light_weighted_pressure_plate[power={15}]",
    [148] = "heavy_weighted_pressure_plate[power={15}]",
    [149] = COMPARATOR,
    [150] = COMPARATOR,
    [151] = "daylight_detector[inverted=false,power={15}]",
    [152] = "redstone_block",
    [153] = "nether_quartz_ore",
    [154] = "hopper[facing={7:down down north south west east},enabled={8:true false}]",
    [155] = "{7:quartz_block chiseled_quartz_block quartz_pillar[axis=y] quartz_pillar[axis=x] "
            "quartz_pillar[axis=z]}",
    [156] = "quartz" STAIRS,
    [157] = "activator_rail" RAIL,
    [158] = "dropper[" AIMED ",triggered={8:false true}]",
    [159] = COLOR "_terracotta",
    [160] = COLOR "_stained_glass_pane" UNJOINED,
    [161] = "{1:acacia dark_oak}" LEAVES,
    [162] = "{1:acacia dark_oak}" LOG,
    [163] = "acacia" STAIRS,
    [164] = "dark_oak" STAIRS,
    [165] = "slime_block",
    [166] = "barrier",
    [167] = "iron" TRAPDOOR,
    [168] = "{3:prismarine prismarine_bricks dark_prismarine}",
    [169] = "sea_lantern",
    [170] = "hay_block[" AXIS "]",
    [171] = COLOR "_carpet",
    [172] = "terracotta",
    [173] = "coal_block",
    [174] = "packed_ice",
    [175] = "{7:sunflower lilac tall_grass large_fern rose_bush peony}[" HALF "]",
    [176] = "{0xf0:" COLORS "}_banner[rotation={15}]",
    [177] = "{0xf0:" COLORS "}_wall_banner[" LEVEL "]",
    [178] = "daylight_detector[inverted=true,power={15}]",
    [179] = "{3:red chiseled_red cut_red}_sandstone",
    [180] = "red_sandstone" STAIRS,
    [181] = "{8:red_sandstone_slab[type=double] smooth_red_sandstone}",
    [182] = "red_sandstone" SLAB,
    [183] = "spruce" GATE,
    [184] = "birch" GATE,
    [185] = "jungle" GATE,
    [186] = "dark_oak" GATE,
    [187] = "acacia" GATE,
    [188] = "spruce_fence" UNJOINED,
    [189] = "birch_fence" UNJOINED,
    [190] = "jungle_fence" UNJOINED,
    [191] = "dark_oak_fence" UNJOINED,
    [192] = "acacia_fence" UNJOINED,
    [193] = "spruce" DOOR,
    [194] = "birch" DOOR,
    [195] = "jungle" DOOR,
    [196] = "acacia" DOOR,
    [197] = "dark_oak" DOOR,
    [198] = "end_rod[" AIMED "]",
    [199] = "chorus_plant",
    [200] = "chorus_flower[age={7}]",
    [201] = "purpur_block",
    [202] = "purpur_pillar[" AXIS "]",
    [203] = "purpur" STAIRS,
    [204] = "purpur_slab[type=double," DRY "]",
    [205] = "purpur" SLAB,
    [206] = "end_stone_bricks",
    [207] = "beetroots[age={3}]",
    [208] = "dirt_path",
    [209] = "end_gateway",
    [210] = "repeating_command_block" COMMAND,
    [211] = "chain_command_block" COMMAND,
    [212] = "frosted_ice[age={3}]",
    [213] = "magma_block",
    [214] = "nether_wart_block",
    [215] = "red_nether_bricks",
    [216] = "bone_block[" AXIS "]",
    [217] = "air",
    [218] = "observer[" AIMED ",powered={8:false true}]",
    [219] = "white_shulker_box[" AIMED "]",
    [220] = "orange_shulker_box[" AIMED "]",
    [221] = "magenta_shulker_box[" AIMED "]",
    [222] = "light_blue_shulker_box[" AIMED "]",
    [223] = "yellow_shulker_box[" AIMED "]",
    [224] = "lime_shulker_box[" AIMED "]",
    [225] = "pink_shulker_box[" AIMED "]",
    [226] = "gray_shulker_box[" AIMED "]",
    [227] = "light_gray_shulker_box[" AIMED "]",
    [228] = "cyan_shulker_box[" AIMED "]",
    [229] = "purple_shulker_box[" AIMED "]",
    [230] = "blue_shulker_box[" AIMED "]",
    [231] = "brown_shulker_box[" AIMED "]",
    [232] = "green_shulker_box[" AIMED "]",
    [233] = "red_shulker_box[" AIMED "]",
    [234] = "black_shulker_box[" AIMED "]",
    [235] = "white_glazed_terracotta[" SWNE "]",
    [236] = "orange_glazed_terracotta[" SWNE "]",
    [237] = "magenta_glazed_terracotta[" SWNE "]",
    [238] = "light_blue_glazed_terracotta[" SWNE "]",
    [239] = "yellow_glazed_terracotta[" SWNE "]",
    [240] = "lime_glazed_terracotta[" SWNE "]",
    [241] = "pink_glazed_terracotta[" SWNE "]",
    [242] = "gray_glazed_terracotta[" SWNE "]",
    [243] = "light_gray_glazed_terracotta[" SWNE "]",
    [244] = "cyan_glazed_terracotta[" SWNE "]",
    [245] = "purple_glazed_terracotta[" SWNE "]",
    [246] = "blue_glazed_terracotta[" SWNE "]",
    [247] = "brown_glazed_terracotta[" SWNE "]",
    [248] = "green_glazed_terracotta[" SWNE "]",
    [249] = "red_glazed_terracotta[" SWNE "]",
    [250] = "black_glazed_terracotta[" SWNE "]",
    [251] = COLOR "_concrete",
    [252] = COLOR "_concrete_powder",
    [255] = "structure_block[mode={3:save load corner data}]",
};
