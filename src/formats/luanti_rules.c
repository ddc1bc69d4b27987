#include "formats/luanti_rules.h"

#include "formats/spelling.h"

#include <stddef.h>

#define BACK "facing={0x300:north east south west}"
#define FRONT "facing={0x300:south west north east}"
#define OFF_WALL "facing={7:north north west east south north}"
#define HALF "half={0x400:bottom top}"
#define AXIS "[axis={28:y z z x x y}]"
#define STAIRS(shape) "[" BACK "," HALF ",shape=" shape "," DRY "]"
#define CORNER(side) STAIRS(side "_{0x400:left right}")
#define DOOR(facing, half, hinge, open) "[" facing ",half=" half ",hinge=" hinge ",open=" open "]"
#define ONE_PIECE "{0x800:lower upper}"
#define FLAT_PANE                                                                                  \
    "[east={1:true false},west={1:true false},north={1:false true},south={1:false true}]"
#define FLOW "[level={15:7 7 6 5 4 3 2 1 8 8 8 8 8 8 8 8}]"

const node_rule NODE_RULES[] = {
    {"stair_inner_* stair_*_inner", "*_stairs", CORNER("inner")},
    {"stair_outer_* stair_*_outer", "*_stairs", CORNER("outer")},
    {"stair_*", "*_stairs", STAIRS("straight")},
    {"slab_*_double", "*_slab", "[type=double," DRY "]"},
    {"slab_*_top", "*_slab", "[type=top," DRY "]"},
    {"slab_*", "*_slab", "[type={0x400:bottom top}," DRY "]"},

    /* An open door is a closed one that has been turned. */
    {"door_*_a", "*_door", DOOR(BACK, ONE_PIECE, "left", "false")},
    {"door_*_b", "*_door", DOOR(BACK, ONE_PIECE, "right", "false")},
    {"door_*_c", "*_door", DOOR("facing={0x300:west north east south}", ONE_PIECE, "left", "true")},
    {"door_*_d", "*_door",
     DOOR("facing={0x300:east south west north}", ONE_PIECE, "right", "true")},
    {"*_door_b_1 *_door_b_3", "*_door", DOOR(BACK, "lower", "left", "false")},
    {"*_door_t_1 *_door_t_3", "*_door", DOOR(BACK, "upper", "left", "false")},
    {"*_door_b_2 *_door_b_4", "*_door", DOOR(BACK, "lower", "right", "false")},
    {"*_door_t_2 *_door_t_4", "*_door", DOOR(BACK, "upper", "right", "false")},
    {"trapdoor_open *_trapdoor_open trapdoor_*_open", "*_trapdoor",
     "[" FRONT "," HALF ",open=true]"},
    {"trapdoor *_trapdoor trapdoor_*", "*_trapdoor", "[" FRONT "," HALF ",open=false]"},
    {"gate_*_open fence_gate_open *_fence_gate_open", "*_fence_gate", "[" BACK ",open=true]"},
    {"gate_*_closed fence_gate *_fence_gate", "*_fence_gate", "[" BACK ",open=false]"},

    {"fence fence_rail_* fence_* *_fence", "*_fence", UNJOINED},
    {"bar_flat", "iron_bars", FLAT_PANE},
    {"pane_flat pane_*_flat *_pane_flat", "*_stained_glass_pane glass_pane", FLAT_PANE},
    {"bar", "iron_bars", UNJOINED},
    {"pane pane_* *_pane", "*_stained_glass_pane glass_pane", UNJOINED},
    /* A wall's name is its material: these stand for its mod. */
    {"wall:*_# wall:*", "*_wall", LONE_WALL},

    {"bed_bottom fancy_bed_bottom bed_*_bottom", "*_bed red_bed", "[" BACK ",part=foot]"},
    {"bed_top fancy_bed_top bed_*_top", "*_bed red_bed", "[" BACK ",part=head]"},
    {"torch_wall", "wall_torch", "[" OFF_WALL "]"},
    {"ladder ladder_*", "ladder", "[" OFF_WALL "]"},
    {"hanging_banner", "white_wall_banner", "[" OFF_WALL "]"},
    {"wall_sign wall_sign_* sign_wall_*", "*_wall_sign", "[" OFF_WALL "]"},
    {"lantern_floor", "lantern", "[hanging=false]"},
    {"lantern_ceiling", "lantern", "[hanging=true]"},
    {"chain", "chain", AXIS},
    {"chest_left", "chest", "[" FRONT ",type=right]"},
    {"chest_right", "chest", "[" FRONT ",type=left]"},
    {"chest chest_*", "chest", "[" FRONT "]"},
    {"trapped_chest trapped_chest_*", "trapped_chest", "[" FRONT "]"},
    {"furnace", "furnace", "[" FRONT ",lit=false]"},
    {"furnace_active", "furnace", "[" FRONT ",lit=true]"},
    {"barrel_closed barrel_open", "barrel", "[facing={28:up north south east west down}]"},
    {"anvil anvil_damage_#", "anvil", "[facing={0x300:east south west north}]"},

    {"stripped_*_bark", "stripped_*_wood", AXIS},
    {"stripped_*", "stripped_*_log", AXIS},
    {"tree_bark *tree_bark", "*_wood", AXIS},
    {"tree *_tree *tree", "*_log", AXIS},
    {"leaves *_leaves *leaves *_needles", "*_leaves", "[persistent=true]"},
    {"wood *_wood *wood", "*_planks", ""},
    {"hay_block straw", "hay_block", AXIS},
    {"deepslate", "deepslate", AXIS},
    {"basalt", "basalt", AXIS},
    {"quartz_pillar", "quartz_pillar", AXIS},

    {"water_flowing river_water_flowing", "water", FLOW},
    {"lava_flowing nether_lava_flowing", "lava", FLOW},
    {"dirt_with_snow dirt_with_grass_snow", "grass_block", "[snowy=true]"},
    {"soil_wet", "farmland", "[moisture=7]"},
    {"snow_2", "snow", "[layers=2]"},
    {"grass_# marram_grass_#", "grass", ""},
    {"fern_#", "fern", ""},
    {"double_grass", "tall_grass", "[half=lower]"},
    {"double_grass_top", "tall_grass", "[half=upper]"},
    {"double_fern", "large_fern", "[half=lower]"},
    {"double_fern_top", "large_fern", "[half=upper]"},
    {"stone_with_*", "*_ore", ""},
    {"wool:*", "*_wool", ""},
    {"*_carpet", "*_carpet", ""},
    {"glass_*", "*_stained_glass", ""},
    {"hardened_clay_*", "*_terracotta", ""},
    {"concrete_*", "*_concrete", ""},
    /* The singular of bricks is their material. */
    {"*", "* *s *_block", ""},
    {0},
};

const char *const NODE_WORDS[] = {
    /* Woods */
    "=oak wood=oak wooden=oak junglewood=jungle pine=spruce pine_wood=spruce acacia_wood=acacia "
    "aspen=birch aspen_wood=birch dark=dark_oak darkwood=dark_oak sprucewood=spruce "
    "birchwood=birch acaciawood=acacia bush=oak acacia_bush=acacia pine_bush=spruce "
    "crimson_hyphae_wood=crimson steel=iron",
    /* Colours */
    "grey=gray silver=light_gray dark_grey=gray dark_green=green violet=purple",
    /* Stones */
    "cobble=cobblestone mossycobble=mossy_cobblestone stonebrick=stone_brick stone_rough=stone "
    "stonebrickmossy=mossy_stone_brick stonebrickcracked=cracked_stone_brick "
    "stonebrickcarved=chiseled_stone_brick stone_block=smooth_stone stone_smooth=smooth_stone "
    "brick_block=brick granite_smooth=polished_granite andesite_smooth=polished_andesite "
    "diorite_smooth=polished_diorite sandstonebrick=cut_sandstone sandstonesmooth=cut_sandstone "
    "sandstone_block=smooth_sandstone sandstonesmooth2=smooth_sandstone "
    "sandstonecarved=chiseled_sandstone redsandstone=red_sandstone "
    "redsandstonesmooth=cut_red_sandstone redsandstonesmooth2=smooth_red_sandstone "
    "redsandstonecarved=chiseled_red_sandstone netherbrick=nether_brick "
    "rednetherbrick=red_nether_brick mudbrick=mud_brick quartzblock=quartz "
    "quartz_smooth=smooth_quartz prismarine_dark=dark_prismarine "
    "deepslate_cobbled=cobbled_deepslate deepslate_polished=polished_deepslate "
    "deepslate_bricks=deepslate_brick deepslate_tiles=deepslate_tile hardened_clay=terracotta",
    /* Ground */
    "dirt_with_grass=grass_block dirt_with_grass_footsteps=grass_block "
    "dirt_with_coniferous_litter=podzol redsand=red_sand snowblock=snow_block cave_ice=ice "
    "soil=farmland water_source=water river_water_source=water lava_source=lava "
    "nether_lava_source=lava coalblock=coal steelblock=iron ironblock=iron goldblock=gold "
    "copperblock=copper diamondblock=diamond lapisblock=lapis emeraldblock=emerald "
    "redstoneblock=redstone slimeblock=slime",
    /* Plants and others */
    "papyrus=sugar_cane reeds=sugar_cane dry_shrub=dead_bush deadbush=dead_bush tallgrass=grass "
    "rose=poppy dandelion_yellow=dandelion tulip_pink=pink_tulip mushroom_red=red_mushroom "
    "mushroom_brown=brown_mushroom waterlily=lily_pad waterlily_waving=lily_pad carrot=carrots "
    "basic_flame=fire permanent_flame=fire eternal_fire=fire noteblock=note_block "
    "torch_ceiling=torch",
    NULL,
};
