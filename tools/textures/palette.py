"""Ramps from dark to light. Shadows lean to violet and lights to yellow, as under a warm sun."""

STONE = "5c5a5e 6f6c6e 807d7b 8e8a86 9b9791 aaa69d bdb8ac"
ANDESITE = "565b5f 666c6e 757b7b 838987 929792 a5a9a1"
GRANITE = "6e4f4b 835e55 946c5f a37a69 b38c78 c7a590"
CALCITE = "a9a5a4 bdb9b4 cdc9c1 dad6cc e5e1d6 f1eee3"
DEEPSLATE = "2e2d37 3a3943 45444e 504f58 5c5b63 6c6a70"
BEDROCK = "1c1a21 2b2930 3d3a40 524e52 6b6667 88827e"
OBSIDIAN = "100c1b 181226 221933 2f2246 46325f 6d4f8c"
GRAVEL = "5d5555 706765 817773 908681 a1968e b4a99d c9bfb0"
CLAY = "838794 8f939e 9a9ea7 a4a8af b1b4b8"
BRICK = "6f3a32 86463a 9a5240 aa5f48 ba7054 c88464"
MORTAR = "8f8176 a59788 b8aa98"

DIRT = "5a3f2e 6d4d36 805c40 8f6949 9e7753 af8962 a3988a"
GRASS = "3f6b34 4c7c38 598b3c 659741 73a347 86b252"
LEAVES = "00000000 254a2c 2f5c30 3b6f34 4b823a 609742 7dad4f"
MOSS = "45602f 557336 68873f 7d9a4a"
SAND = "bba270 cbb37e d6c08a dfca95 e7d4a2 f0e1b5"
SNOW = "c3d0e2 d5dfec e4ebf3 eff3f7 f9fafa ffffff"

PLANKS = "664628 85603a 9c7445 ab824e b88f58 c69f66"
BARK = "37271d 4a3424 5c422b 6d5033 7e5f3d 91724b"

COAL = "1b1a20 26252b 313036 45444b 62616a"
RAW_IRON = "7a5a49 a87f62 cba07e e3bf9d f4dcc0"
COPPER = "7d4029 ad5a33 d6773f ee9a5c fbc490"
VERDIGRIS = "2f6f5f 449a7f 6cc4a1"
GOLD = "8f621a c9921f edbd2e fbdf58 fff8bd"
DIAMOND = "1c6f7c 27a3ad 45d3d2 8ef0e6 e2fffa"

RED_SAND = "9a4f26 ab5b2a b9672f c37236 cd7f40 d99152"
MUD = "2f292c 3a3233 443b39 4e4440 5b504a 716761"
PODZOL = "412e1d 523920 624526 71512b 866130 9b7638"
MOSS_BLOCK = "3c5a2b 4a6a2f 577834 64863a 759744 8baa53"
PACKED_ICE = "7ba0d4 8bb0df 98bbe6 a6c6ec c2dbf5 e4f1fc"

NETHERRACK = "42191f 552125 672a2b 763431 87423a 9d5748"
BASALT = "26252e 36353e 45444c 54535a 66656a 7a797b"
CRUST = "2e1418 431b1b 57241f 6f3023"
SOUL_SAND = "2b1f1d 3d2d26 4b382d 594435 6a5340 7d654e"
NYLIUM = "651420 7c1a24 922128 a62a2c bd3b35 d65a45"
WART = "520a16 6a0f19 80151c 9a1f21 b8352d"
SHROOMLIGHT = "c4502a e06e32 f28f42 fbb05a ffd184 fff0c0"

BLADES = "2f5a2e 3b6a32 4c7f38 659c42 82b450 a0cb66"
FERN = "254a2c 2f5c30 3b6f34 4b823a 5c9442 76a84e"
STALK = "254a2c 2f5c30 3f7535 55903e 74ac4c"
CACTUS = "2f5c30 3f7638 508c40 62a048 7cb656 f2eebc"
CANE = "4f7d3a 669843 7fb04f 9ac764 b7d880 d6e8a6"
DANDELION = "b9791a e0a220 f5c62c fde24c fff59a"
POPPY = "2b1a22 931c24 bf2629 e03a30 f4664a"
CORNFLOWER = "2a2c7c 3648b4 4666dc 638cf0 93b6fa"
DAISY = "aeb2c2 cfd2da e9eaea fdfcf5"
ORCHID = "eef6d8 1c7cc0 289fe0 48bef2 8cdefb"
TULIP = "a8507e c96c98 e48db3 f3b0cb fcd8e5"
MUSHROOM_STEM = "8f7f6c b5a58c d5c8ae ebe2cb"
TOADSTOOL = "7c1a22 a82327 cf322d ea5640 f8efe0"
CAP = "5a3f2e 7d5a40 977050 b08862 c7a27a"
STRAW = "84601f a17a26 ba932f cda73b dfbd52 edd477"
CARROT = "a8481a d96a1c f28c2c fbb054"

TIMBER = "2c1e17 45301f 5c4026 75532f 8d683b a27b48 b88f58 c9a36b"
CHEST = "2c1e17 4a3220 6f4722 935f26 a8712d ba8338 cf9f5a"
ROSEWOOD = "231516 3a221d 523024 693d2b 7c4b33 94603f"
CAST_IRON = "25242c 36353e 46454e 55545d 67666f 7d7c83 969599"
STEEL = "45464e 6a6c74 92959b b5b7ba dadbdb"
LINEN = "8c8c92 b0b0b3 cfcfd0 e9e9e7 ffffff"
PAPER = "6b5c50 a8977c d3c4a2 eadfc0 f8f1da"
FLAME = "a82e10 d9480f f0731a fb9e2a ffc845 ffe684 fffad6"
REDSTONE = "4a0d12 7a1216 a8181a d6261e f5502e ffb088"
DARK_AMBER = "54341f 654024 774d2a 885a2f 9a6935 ab7a3e c09250"
SLIME = "3f8a35f0 74c25ca8 5cad47ec 66b850d8 c0f0a4e0"
POTION = "5a2889 8a35ad bb4ac6 e072d8 f9b8ee"
# Leathers, each ending in its gilt.
BOOKS = ["521218 7c1c22 a32a2b c2443a e8bf55", "1a2450 263a7c 3553a3 4f74c0 e8bf55",
         "173b26 22572f 31753a 4c934b d9d2ae", "4a3018 75501f 9c7230 bb9248 f0e2b0",
         "35194a 522770 6f3a92 8f58ae d9d2ae"]

WATER = "285c9eb8 2c66aab8 3271b4b8 3c7fbfba 5495cdc0 85bbe0cc"
LAVA = "a82e10 cc4410 e05a12 ec6e16 f5861d fca62f ffcf5c"
ICE = "7fabdcc8 8db8e4c4 9bc3eac0 aacfefc0 c6e1f6d0 ebf6fde4"
GLASS = "d5e9ee14 e9f5f748 f6fcfc80 8fb0b9d8 bdd8dde0 e4f2f2ec"

GLOWSTONE = "7a4f2a a26c31 cb913d e9b653 f9d679 ffedaa fffbe0"
TORCH = "00000000 4a3424 6d5033 9c7445 e2661a fb9e2a ffd257 fff6c4"
LAMP_FRAME = "35302f 4b4441 665c55"

DIORITE = "77767b 949396 b4b2b1 c9c7c3 dbd9d3 ecebe4"
SMOOTH_STONE = "6f6c6e 807d7b 949089 9e9a93 a4a098 b3afa5"
MUD_BRICK = "5f4535 70533e 826248 927052 9f7c5b ae8b68"
NETHER_BRICK = "1c1015 2a161b 351b20 422126 522b2e 633736"
RED_NETHER_BRICK = "2a0a10 460f16 58141a 6b1a1d 7f2522 96342b"
PRISMARINE = "35686a 447f7b 529389 5fa495 72b6a2 90ccb5"
PRISMARINE_BLUE = "35686a 447f7b 508d92 5b9ca0 6caeae 88c4bf"
DARK_PRISMARINE = "1c3536 254642 2e554c 376355 447562 558872"
QUARTZ = "b9b0ac d0c8c1 e0d9d0 e9e3da eee9e1 f8f5ee"
IRON = "64656e 8a8b92 a6a7ab bcbdbe cfd0ce e6e6e1"
IRONWORK = "2f2e36 51515a 8a8b92"

WOODS = {
    "oak": PLANKS,
    "spruce": "3f2b1d 553b25 67492d 735334 7f5d3b 8d6a45",
    "birch": "8f7850 ad9562 c3ad74 d0bb81 dbc88f e7d7a2",
    "jungle": "5f3d2b 80543a 9a6846 aa7651 b7835c c6956c",
    "acacia": "68351f 8a4628 a3552f b26136 be6d3e cc7f4c",
    "dark_oak": "291b13 392719 48311d 533a23 5e4429 6c5132",
    "crimson": "3c1c2c 52253a 662e47 743651 823f5a 934c66",
}
BARKS = {
    "oak": BARK,
    "spruce": "281c17 37261d 463022 543b28 63472f 75563a",
    "birch": "2f2c2e 57524f 8f8a82 c6c3b8 dcdad0 ecebe2",
    "jungle": "33281a 44351e 554324 634f2a 735d32 85703e 62702f",
    "acacia": "3a3533 4b4541 5b544d 6a6258 797064 8b8272",
    "dark_oak": "221913 302318 3d2d1e 4a3824 58432b 685136",
    "crimson": "2b121e 3b1825 4a1e2b 572531 85202a b32c2c dc4f3c",
}
CANOPIES = {
    "oak": LEAVES,
    "spruce": "00000000 1d392f 254735 2e563b 396643 48794c 5f8f58",
    "birch": "00000000 3a5a2e 496d34 5a813b 6d9543 83a94f a0c063",
    "jungle": "00000000 1e4a2a 265e2d 317330 408835 569e3d 76b54b",
    "acacia": "00000000 364d27 435f2a 52712e 648433 79983c 93ad4c",
    "dark_oak": "00000000 1a3824 214728 2a572b 356830 467b37 5d9142",
}

# These are tinted.
PALE_WOOD = "a79e9a bdb5b0 d2ccc6 e3dfd9 efece6 fcfaf4"
WOOL = "cfced3 d9d8dc e3e2e4 ebebeb f4f4f3 fdfdfb"
PLASTER = "dfdde0 e6e5e7 ececed f1f1f1 f6f6f5 fcfcfa"
STAINED_GLASS = "f0f0f096 ffffffac ffffffc8 a8a8acdc ccccced8 ffffffdc"

# Of lamps.
DYES = {
    "white": "b9b4aa d6d1c5 e9e5d9 f8f5ec ffffff",
    "red": "8e2226 bb302e e04a3c f67a62 ffc2a8",
    "orange": "a34c16 cf6a1b ee8b2a fbb054 ffdfa6",
    "yellow": "ad841c d6ad26 f2d03c fde772 fffac8",
    "green": "27722f 37973a 55bd48 8ade6c d5f9b4",
    "cyan": "177080 1f97a5 35bec4 72e0da c8faf0",
    "blue": "26398f 3052bd 4374e2 72a2f6 c0dcff",
    "purple": "5a2889 7c37b3 a152d8 c685ef edc9ff",
}
