#!/usr/bin/env python3
"""Compare `spv2ir --reflect` with `spirv-cross --reflect` over a folder of .spv files.

Compared are entry points and workgroup sizes, each binding's set, number and kind, the offsets, strides and
majorness in blocks, push constants, the locations of inputs and outputs, and specialisation constants' ids.
"""

import argparse
import collections
import json
import subprocess
from pathlib import Path
from typing import Any, Optional

Json = dict[str, Any]
Facts = dict[str, list[Any]]

# spirv-cross's lists, and the kinds of ours that each holds.
KINDS = {
    "ubos": ["uniform-buffer"],
    "ssbos": ["storage-buffer"],
    "textures": ["combined-image-sampler"],
    "separate_images": ["sampled-image"],
    "separate_samplers": ["sampler"],
    "images": ["storage-image", "storage-texel-buffer"],
    "subpass_inputs": ["input-attachment"],
    "acceleration_structures": ["acceleration-structure"],
}
BLOCKS = ("ubos", "ssbos")


def reflect(command: list[str]) -> Optional[Json]:
    done = subprocess.run(command, capture_output=True)
    try:
        return None if done.returncode else json.loads(done.stdout)
    except ValueError:
        return None


def our_layout(doc: Json, data_type: Json) -> list[Any]:
    members = doc["structs"][data_type["struct"]]["members"] if "struct" in data_type else []
    return [
        (
            m.get("offset"),
            m["type"].get("arrays", [{}])[0].get("stride", 0),
            m.get("matrixStride", 0),
            m.get("rowMajor", False),
            our_layout(doc, m["type"]),
        )
        for m in members
    ]


def their_layout(doc: Json, name: str) -> list[Any]:
    return [
        (m.get("offset"), 0, 0, False, [])
        if m.get("physical_pointer") and "array" not in m
        else (
            m.get("offset"),
            m.get("array_stride", 0),
            m.get("matrix_stride", 0),
            m.get("row_major", False),
            [] if m.get("physical_pointer") else their_layout(doc, m["type"]),
        )
        for m in doc.get("types", {}).get(name, {}).get("members", [])
    ]


def ours(doc: Json) -> Facts:
    first = doc["entryPoints"][0]  # spirv-cross describes the interface of the first
    facts: Facts = {
        "entry points": [e["name"] for e in doc["entryPoints"]],
        "workgroup sizes": [e.get("workgroupSize") for e in doc["entryPoints"] if e["stage"] == "GLCompute"],
        "push constants": [our_layout(doc, v["type"]) for v in doc["pushConstants"]],
        "spec constants": [c["id"] for c in doc["specConstants"]],
        **{side: [v["location"] for v in first[side] if "location" in v] for side in ("inputs", "outputs")},
    }
    for group, kinds in KINDS.items():
        chosen = [b for b in doc["bindings"] if b["kind"] in kinds]
        facts[group] = [(b["set"], b["binding"], our_layout(doc, b["type"]) if group in BLOCKS else []) for b in chosen]
    facts["texel buffers"] = [(b["set"], b["binding"]) for b in doc["bindings"] if b["kind"] == "uniform-texel-buffer"]
    return facts


def theirs(doc: Json) -> Facts:
    computes = [e for e in doc["entryPoints"] if e["mode"] == "comp"]
    facts: Facts = {
        "entry points": [e["name"] for e in doc["entryPoints"]],
        "push constants": [their_layout(doc, v["type"]) for v in doc.get("push_constants", [])],
        "spec constants": [c["id"] for c in doc.get("specialization_constants", [])],
        "texel buffers": [],
        **{side: [v["location"] for v in doc.get(side, []) if "location" in v] for side in ("inputs", "outputs")},
    }
    # For a specialisable size it gives the constant's id, which is no size to compare.
    if not any(any(e["workgroup_size_is_spec_constant_id"]) for e in computes):
        facts["workgroup sizes"] = [e["workgroup_size"] for e in computes]
    for group in KINDS:
        facts[group] = []
        for v in doc.get(group, []):
            if "binding" not in v:
                continue
            if v.get("type", "").endswith(("samplerBuffer", "textureBuffer")):
                facts["texel buffers"].append((v["set"], v["binding"]))
            else:
                facts[group].append((v["set"], v["binding"], their_layout(doc, v["type"]) if group in BLOCKS else []))
    return facts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shaders", type=Path)
    parser.add_argument("--bin", default="spv2ir")
    args = parser.parse_args()

    tally: collections.Counter[str] = collections.Counter()
    for path in sorted(args.shaders.rglob("*.spv")):
        mine = reflect([args.bin, "--check", "--reflect", "-", str(path)])
        peer = reflect(["spirv-cross", str(path), "--reflect"])
        if not mine or not peer:
            tally["spirv-cross fails" if mine else "spv2ir fails"] += 1
            continue
        got, want = ours(mine), theirs(peer)
        differing = [key for key in want if sorted(map(repr, got[key])) != sorted(map(repr, want[key]))]
        for key in differing:
            print(f"{path}: {key}: {got[key]} against {want[key]}")
        tally["differ" if differing else "agree"] += 1
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))


if __name__ == "__main__":
    main()
