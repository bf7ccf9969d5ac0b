#!/usr/bin/env python3
"""Time an image filter and two draws on spv2ir and on a Vulkan driver, and print the table of docs/draw.md.

VKRUN is a program that takes the command line of `spv2ir run` and runs the shaders through Vulkan.
Set VK_DRIVER_FILES to choose the driver. glslangValidator and clang must be on PATH.
"""

import argparse
import array
import math
import struct
import sys
import tempfile
from pathlib import Path
from typing import Callable, NamedTuple

from dispatch import SOURCES, arguments, run

SPHERE = SOURCES.parent.parent / "examples" / "draw" / "sphere.frag"
RINGS, SIDES = 64, 32  # of the torus


def write_texture(path: Path, side: int, levels: int) -> Path:
    """Write a KTX2 file of rgba8, with the same smooth pattern on each level."""

    def level(size: int) -> bytes:
        wave = [round(127.5 + 127.5 * math.sin(8 * math.pi * (i + 0.5) / size)) for i in range(size)]
        return b"".join(bytes((x, y, (x + y) // 2, 255)) for y in wave for x in wave)

    texels = [level(side >> n) for n in range(levels)]
    header = b"\xabKTX 20\xbb\r\n\x1a\n" + struct.pack("<9I32x", 37, 1, side, side, 0, 0, 1, levels, 0)
    offset = len(header) + 24 * levels
    for data in texels:
        header += struct.pack("<3Q", offset, len(data), len(data))
        offset += len(data)
    path.write_bytes(header + b"".join(texels))
    return path


def torus(scratch: Path) -> list[str]:
    """Write the attributes and indices, and return their flags."""
    positions, normals, uvs, indices = array.array("f"), array.array("f"), array.array("f"), array.array("I")
    for ring in range(RINGS + 1):
        for side in range(SIDES + 1):
            around, across = math.tau * ring / RINGS, math.tau * side / SIDES
            normal = (math.cos(around) * math.cos(across), math.sin(around) * math.cos(across), math.sin(across))
            center = (math.cos(around), math.sin(around), 0)
            positions.extend(c + 0.4 * n for c, n in zip(center, normal))
            normals.extend(normal)
            uvs.extend((2 * ring / RINGS, side / SIDES))
            if ring < RINGS and side < SIDES:
                first = ring * (SIDES + 1) + side
                indices.extend(first + step for step in (0, 1, SIDES + 1, 1, SIDES + 2, SIDES + 1))
    flags = ["--draw", f"{len(indices)},12"]
    named = [("--vertex", "0=rgb32f:", positions), ("--vertex", "1=rgb32f:", normals), ("--vertex", "2=rg32f:", uvs)]
    for number, (flag, prefix, data) in enumerate([*named, ("--index", "", indices)]):
        (scratch / f"{number}.bin").write_bytes(data.tobytes())
        flags += [flag, f"{prefix}{scratch / f'{number}.bin'}"]
    return flags


class Workload(NamedTuple):
    name: str
    what: str
    sources: list[Path]
    saved: str
    flags: Callable[[Path], list[str]]


WORKLOADS = [
    Workload("filter", "1024², nine bilinear samples", [SOURCES / "filter.comp"], "0:1", lambda scratch: [
        "--groups", "64,64", "--image", f"0:0={write_texture(scratch / 'a.ktx2', 1024, 1)}",
        "--sampler", "0:0=linear,clamp", "--image", "0:1=rgba8:1024,1024"]),
    Workload("sphere", "1280×720, procedural", [SPHERE], "color0", lambda _: ["--size", "1280,720"]),
    Workload("mesh", "1280×720, 49,152 textured, lit triangles", [SOURCES / "mesh.vert", SOURCES / "mesh.frag"], "color0",
             lambda scratch: ["--size", "1280,720", "--depth", "--color", "0=rgba8", *torus(scratch),
                              "--image", f"0:0={write_texture(scratch / 'a.ktx2', 512, 10)}", "--sampler", "0:0=linear"]),
]


def look_alike(a: Path, b: Path) -> bool:
    """All but one byte in a hundred are within 4 in 255."""
    xs, ys = a.read_bytes(), b.read_bytes()
    return sum(abs(x - y) > 4 for x, y in zip(xs, ys, strict=True)) <= len(xs) / 100


def row(work: Workload, args: argparse.Namespace, scratch: Path) -> str:
    modules = [str(scratch / f"{source.name}.spv") for source in work.sources]
    for source, module in zip(work.sources, modules):
        run(["glslangValidator", "--target-env", "vulkan1.1", str(source), "-o", module])
    job = [*modules, *work.flags(scratch), "--repeat", str(args.repeat)]
    runners = {"driver": [args.vkrun], "unchecked": [args.spv2ir, "run", "--unchecked"], "checked": [args.spv2ir, "run"]}
    best = dict.fromkeys(runners, math.inf)
    for _ in range(args.rounds):  # in turns, so that a busy moment does not fall on one runner
        for name, command in runners.items():
            best[name] = min(best[name], run([*command, *job, "--save", f"{work.saved}={scratch / name}"])["dispatch"])
    for name in ("unchecked", "checked"):
        if not look_alike(scratch / name, scratch / "driver"):
            sys.exit(f"{work.name}: the {name} picture differs from the driver's")
    driver, unchecked, checked = best.values()
    return f"| {work.name} | {work.what} | {driver:.1f} | {unchecked:.1f} | {unchecked / driver:.2f} | {checked:.1f} |"


def main() -> None:
    args = arguments(__doc__)
    print("| Workload | Size | lavapipe, ms | `--unchecked`, ms | Ratio | Checked, ms |")
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for work in WORKLOADS:
            if work.name in args.names or not args.names:
                print(row(work, args, Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
