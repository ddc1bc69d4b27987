"""Usage: seeds.py PROGRAMS FOLDER. Writes the first inputs of each target, and words to try."""
import gzip
import re
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/program"))

from build_files import (Short, chunk, group, mcedit, model, mts, nbt, region,  # noqa: E402
                         shape, sponge, structure, transform, vox)

BLOCKS = ["minecraft:stone", "oak_stairs[facing=east,half=top]", "cauldron[level=2]", "cave_air",
          "cobblestone_wall[east=true,up=true]", "mod:oak_door[half=upper]", "stone_slab", "grass"]
NODES = ["default:stone", "stairs:stair_inner_wood", "doors:door_wood_a", "doors:hidden", "air",
         "default:fence_wood", "xpanes:pane_flat", "walls:cobble", "default:torch_wall",
         "mcl_core:tree", "wool:red", "farming:wheat_8", "mcl_stairs:slab_stone_top",
         "beds:bed_top", "default:water_flowing", "mod:thing"]
ARGUMENTS = {"BOX": "0 126 0 3 129 2", "BLOCK": "oak_stairs[facing=east]", "OLD": "dirt",
             "NEW": "sand", "DIRECTION": "up", "DEGREES": "90", "FILE": "a.schem",
             "KEYS": "forward+jump", "NAME": "void", "WAYPOINT": "void", "PLAYER": "zoë",
             "HH:MM": "12:30", "COMMAND": "tp"}
EXTREMES = {"1000000000", "-1000000000", "2147483647", "-2147483648", "16383", "1e308", "nan"}


def nbt_seeds() -> Iterator[bytes]:
    size = (2, 2, 2)
    chests = [{"Items": [{}], "x": 0, "y": 0, "z": 0}, {"Data": {"LootTable": "a"}}]
    data = [{"x": 0, "y": 0, "z": 0, "id": "Bed", "color": 3, "Item": "minecraft:red_flower",
             "Data": 2, "SkullType": 1, "Rot": 3, "Base": 4}]
    roots = [
        sponge(size, BLOCKS, 1, TileEntities=chests),
        sponge(size, BLOCKS, 2, DataVersion=1631, Entities=[{}], BiomePalette={"plains": 0}),
        {"Schematic": sponge(size, BLOCKS, 3, Biomes={"Palette": {"plains": 0}})},
        {"MinecraftDataVersion": 3465,
         "Regions": {"a": region((0, 0, 0), size, BLOCKS),
                     "b": region((1, 1, 1), (-2, 1, -1), BLOCKS[:2])}},
        structure(size, {(0, 0, 0): BLOCKS[1], (1, 1, 0): BLOCKS[4]}),
        {**structure(size, {(1, 0, 0): "chest"}), "palettes": [["chest"]]},
        {**structure(size, {(1, 0, 0): "chest"}), "palette": [{"": "a"}, {"id": "b"}]},
        mcedit(size, [(1, 0)] * 8, AddBlocks=b"\x10\x01", WEOriginX=0,
               SchematicaMapping={"mod:ore": Short(257)}),
        mcedit(size, [(1, 0)] * 8, Add=b"\1" * 8),
        *(mcedit((1, 2, 1), [(number, 1), (number, 8)], TileEntities=data)
          for number in (26, 64, 140, 144, 175, 176)),
        *(mcedit((4, 2, 4), [(first + at, at % 16) for at in range(32)])
          for first in range(0, 256, 32))]
    return (gzip.decompress(nbt(root)) for root in roots)


def vox_seeds() -> Iterator[bytes]:
    first, second = model((3, 2, 2), (0, 0, 0, 1), (2, 1, 1, 200)), model((1, 1, 1), (0, 0, 0, 9))
    yield vox(first)
    yield vox(chunk("PACK", 2), first, second, chunk("RGBA", bytes(range(256)) * 4))
    yield vox(first, second, transform(0, 1), group(1, 2, 4, 6),
              transform(2, 3, 0, _t="4 -2 1", _r=17), shape(3, 0), transform(4, 5, 1), shape(5, 1),
              transform(6, 7, _f=2), chunk("nSHP", 7, {}, 2, 0, {"_f": 3}, 1, {"_f": 0}),
              chunk("LAYR", 1, {"_hidden": 1}, -1), chunk("MATL", 1, {"_type": "_glass"}))


def mts_seeds() -> Iterator[bytes]:
    files = [mts((2, 2, 4), [(node, at) for at, node in enumerate(NODES)], b"\0\x80", version)
             for version in (1, 2, 3, 4)]
    files += [mts((1, 2, 1), [(node, 1), ("doors:hidden", 0)]) for node in NODES]
    for file in files:
        header, start, nodes = file.rpartition(b"\x78\x9c")
        yield header + zlib.decompress(start + nodes)


def command_seeds() -> Iterator[bytes]:
    """Each row of the manual's table, with its placeholders filled in."""
    manual = (ROOT / "docs/commands.md").read_text()
    for usage in re.findall(r"^\| `([a-z][^`]*)` \| [A-Z].*\. \|$", manual, re.MULTILINE):
        line = re.sub(r"\\\|\w+|[][]", "", usage).replace("X Y Z", "~ ~1 ~2")
        yield re.sub(r"[A-Z][A-Z:]*", lambda name: ARGUMENTS.get(name[0], "2"), line).encode()
    yield "\ufeff/copy 0 126 0 2 129 2 # Zoë\r\nrotate 90\npaste 4 130 4\nundo\nredo".encode()
    yield b"select 0 126 0 2 129 2\nexport a.vox\nimport 'a.vox' skip-air\nexport 'b''c.glb'"
    yield b"dimension smooth\nraise ~ ~ ~ 3 dirt\nsmooth ~ ~ ~ 2\ndig ~ ~ ~ 2\ndimension flat"
    yield b"waypoint set 'my home'\ntp 'My Home'\nwaypoint remove 'my home'"
    yield b"setblock ~ ~2 ~ water[level=0]\nsetblock ~ ~5 ~ minecraft:sand\ntick 6"


def words_in(*patterns: str) -> set[str]:
    """The short texts in some of the library's sources, which include all that they look for."""
    sources = "".join(path.read_text() for each in patterns for path in ROOT.glob(f"src/{each}"))
    return set(re.findall(r'"([\w:/-]{1,24})"', sources))


def dictionaries() -> dict[str, set[str]]:
    blocks = {*BLOCKS, "water[level=3]", "[", "=", ",", "]", "waterlogged=true"}
    tags = words_in("formats/[ism]*.c", "formats/litematic.c")
    rules = (ROOT / "src/formats/luanti_rules.c").read_text()
    return {
        "commands": words_in("command/*.c") | blocks | EXTREMES,
        "nbt": blocks | tags | {f"\\x00\\x{len(tag):02x}{tag}" for tag in tags},
        "vox": words_in("formats/vox*.c") | EXTREMES,
        "mts": {*NODES, "mcl_core:", *re.findall(r"\b[a-z_]{3,}\b", rules)},
        "store": blocks | words_in("store/rows.c", "sim/*_record.c") | {"~stone", "=sand"},
        "recipe": blocks | {"air", "water", "lava"}}


def write_seeds(programs: Path, folder: Path) -> None:
    for target, words in dictionaries().items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        (folder / f"{target}.dict").write_text("".join(f'"{word}"\n' for word in sorted(words)))
    for target, seeds in (("commands", command_seeds), ("nbt", nbt_seeds), ("vox", vox_seeds),
                          ("mts", mts_seeds)):
        for number, seed in enumerate(seeds()):
            (folder / target / f"built-{number}").write_bytes(seed)
    subprocess.run([programs / "write_seeds", folder], check=True)
    exported = folder / "nbt/exported.schem"
    exported.write_bytes(gzip.decompress(exported.read_bytes()))


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]), Path(sys.argv[2]))
