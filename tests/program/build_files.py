"""Writes other programs' files, from their specifications and with no help from Karst."""
import gzip
import struct
import zlib
from dataclasses import dataclass
from typing import Any, Sequence

Triple = tuple[int, int, int]
Tags = dict[str, Any]


class Short(int):
    pass


@dataclass
class Longs:
    data: bytes


TYPES = [(Short, 2), (int, 3), (bytes, 7), (str, 8), (list, 9), (dict, 10), (Longs, 12)]


def type_of(value: Any) -> bytes:
    return bytes([next(number for kind, number in TYPES if isinstance(value, kind))])


def payload(value: Any) -> bytes:
    if isinstance(value, int):
        return struct.pack(">H" if isinstance(value, Short) else ">i", value)
    if isinstance(value, bytes):
        return payload(len(value)) + value
    if isinstance(value, Longs):
        return payload(len(value.data) // 8) + value.data
    if isinstance(value, str):
        return payload(Short(len(value.encode()))) + value.encode()
    if isinstance(value, list):
        return type_of((value or [{}])[0]) + payload(len(value)) + b"".join(map(payload, value))
    return b"".join(type_of(v) + payload(k) + payload(v) for k, v in value.items()) + b"\0"


def nbt(root: Tags) -> bytes:
    return gzip.compress(b"\x0a\0\0" + payload(root), 1)


def sides(size: Triple) -> Tags:
    return dict(zip(("Width", "Height", "Length"), map(Short, size)))


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def palette_of(cells: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(cells))}


def sponge(size: Triple, cells: Sequence[str], version: int = 2, **more: Any) -> Tags:
    palette = palette_of(cells)
    data = b"".join(varint(palette[cell]) for cell in cells)
    blocks: Tags = {"BlockData": data, "Palette": palette}
    if version == 3:
        blocks = {"Blocks": {"Palette": palette, "Data": data}}
    return {"Version": version, **blocks, **sides(size), **more}


def palette_entry(block: str) -> Tags:
    name, _, states = block.rstrip("]").partition("[")
    properties = dict(state.split("=") for state in states.split(",") if state)
    return {"Properties": properties, "Name": name} if states else {"Name": name}


def region(position: Triple, size: Triple, cells: Sequence[str]) -> Tags:
    palette = palette_of(["minecraft:air", *cells])
    bits = max(2, (len(palette) - 1).bit_length())
    packed = sum(palette[cell] << bits * at for at, cell in enumerate(cells))
    words = [packed >> at & 2**64 - 1 for at in range(0, bits * len(cells), 64)]
    return {"Position": dict(zip("xyz", position)), "Size": dict(zip("xyz", size)),
            "BlockStatePalette": [palette_entry(block) for block in palette],
            "BlockStates": Longs(struct.pack(f">{len(words)}Q", *words))}


def structure(size: Triple, cells: dict[Triple, str]) -> Tags:
    palette = palette_of(list(cells.values()))
    return {"size": list(size), "palette": [palette_entry(block) for block in palette],
            "blocks": [{"pos": list(at), "state": palette[cell]} for at, cell in cells.items()]}


def mcedit(size: Triple, cells: Sequence[tuple[int, int]], **more: Any) -> Tags:
    return {**sides(size), "Materials": "Alpha", "Blocks": bytes(id & 255 for id, _ in cells),
            "Data": bytes(data for _, data in cells), **more}


def mts(size: Triple, nodes: Sequence[tuple[str, int]], chances: bytes = b"",
        version: int = 4) -> bytes:
    """The nodes, each with its param2, are in (z, y, x) order."""
    names = palette_of([name for name, _ in nodes])
    body = (b"".join(payload(Short(names[name])) for name, _ in nodes)
            + chances.ljust(len(nodes), b"\x7f") + bytes(param2 for _, param2 in nodes))
    return (b"MTSM" + struct.pack(">4H", version, *size) + b"\x7f" * size[1] * (version >= 3)
            + payload(Short(len(names))) + b"".join(map(payload, names)) + zlib.compress(body))


def vox_field(value: Any) -> bytes:
    if isinstance(value, int):
        return struct.pack("<i", value)
    if isinstance(value, str):
        return vox_field(len(value)) + value.encode()
    if isinstance(value, dict):
        return vox_field(len(value)) + b"".join(vox_field(k) + vox_field(str(v))
                                                for k, v in value.items())
    return bytes(value)


def chunk(kind: str, *fields: Any) -> bytes:
    content = b"".join(map(vox_field, fields))
    return kind.encode() + struct.pack("<II", len(content), 0) + content


def model(size: Triple, *voxels: tuple[int, int, int, int]) -> bytes:
    return chunk("SIZE", *size) + chunk("XYZI", len(voxels), *voxels)


def transform(node: int, child: int, layer: int = -1, hidden: int = 0, **frame: Any) -> bytes:
    return chunk("nTRN", node, {"_hidden": hidden}, child, -1, layer, 1, frame)


def group(node: int, *children: int) -> bytes:
    return chunk("nGRP", node, {}, len(children), *children)


def shape(node: int, number: int) -> bytes:
    return chunk("nSHP", node, {}, 1, number, {})


def vox(*chunks: bytes) -> bytes:
    children = b"".join(chunks)
    return b"VOX " + struct.pack("<I4sII", 150, b"MAIN", 0, len(children)) + children
