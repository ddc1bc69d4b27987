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

WATER = "285c9eb8 2c66aab8 3271b4b8 3c7fbfba 5495cdc0 85bbe0cc"
LAVA = "a82e10 cc4410 e05a12 ec6e16 f5861d fca62f ffcf5c"
ICE = "7fabdcc8 8db8e4c4 9bc3eac0 aacfefc0 c6e1f6d0 ebf6fde4"
GLASS = "d5e9ee14 e9f5f748 f6fcfc80 8fb0b9d8 bdd8dde0 e4f2f2ec"

GLOWSTONE = "7a4f2a a26c31 cb913d e9b653 f9d679 ffedaa fffbe0"
TORCH = "00000000 4a3424 6d5033 9c7445 e2661a fb9e2a ffd257 fff6c4"
LAMP_FRAME = "35302f 4b4441 665c55"

# Of stained glass and lamps.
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
