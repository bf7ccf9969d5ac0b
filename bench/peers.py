#!/usr/bin/env python3
"""Time spv2ir beside spirv-val and llvm-spirv with hyperfine, and print the table of docs/performance.md.

Each row is one hyperfine run of whole processes, in which the two commands take turns, because a shared
machine changes speed from one second to the next. Peak memory is measured apart, by GNU time.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple, Optional

ROOT = Path(__file__).resolve().parent.parent
TURNS = 10


class Row(NamedTuple):
    work: str
    ours: list[str]
    peer: list[str]
    runs: int  # in each turn
    fresh: Optional[Path] = None  # an output to remove before each run


def milliseconds(row: Row, scratch: Path) -> list[float]:
    """Return the median wall time of our command and of the peer's."""
    report = scratch / "times.json"
    options = ["--shell=none", "--style=none", "--warmup=1", f"--runs={row.runs}", f"--export-json={report}"]
    if row.fresh:
        options.append("--prepare=" + shlex.join(["rm", "-rf", str(row.fresh)]))
    subprocess.run(["hyperfine", *options, *[shlex.join(row.ours), shlex.join(row.peer)] * TURNS], check=True, stderr=subprocess.DEVNULL)
    results = json.loads(report.read_text())["results"]
    return [1000 * statistics.median(time for turn in results[side::2] for time in turn["times"]) for side in (0, 1)]


def mebibytes(command: list[str], scratch: Path) -> float:
    subprocess.run(["rm", "-rf", str(scratch / "out")], check=True)
    report = scratch / "memory.txt"
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", str(report), *command], check=True, capture_output=True)
    return int(report.read_text()) / 1024


def rows(args: argparse.Namespace, scratch: Path) -> list[Row]:
    ours, floor = str(scratch / "spv2ir"), str(scratch / "floor")
    env = ["--target-env", "spv1.6"]  # every module of the folder is valid there
    check, validate = [ours, "--check", "--strict", *env], [args.spirv_val, *env]
    small = str(min(args.shaders.rglob("*.spv"), key=lambda path: (abs(path.stat().st_size - 4096), path)))
    shaders, libclc = str(args.shaders), str(args.libclc)
    out = scratch / "out"
    return [
        Row("check libclc", [*check, libclc], [*validate, libclc], 3),
        Row(
            "check and lower libclc, to a file",
            [ours, libclc, "-o", str(out)],
            [args.llvm_spirv, "-r", libclc, "-o", str(out)],
            3,
            out,
        ),
        Row("check the folder", [*check, shaders], [*validate, shaders], 2),
        Row("check and lower the folder, to files", [ours, *env, shaders, "-o", str(out)], [*validate, shaders], 2, out),
        Row("check a 4 KiB shader", [*check, small], [*validate, small], 50),
        Row("only read it, in Go (bench/floor)", [floor, small], [*validate, small], 50),
        Row("check and lower it", [ours, *env, small], [*validate, small], 50),
        Row("check it against the profile", [ours, "--check", "--device", args.device, "--profile", args.profile, small], [*check, small], 50),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shaders", type=Path, help="a folder of valid .spv files")
    parser.add_argument("device", help="a Vulkan Profiles file")
    parser.add_argument("profile", help="a profile in it that can load the small shader")
    parser.add_argument("--libclc", type=Path, default=Path("/usr/lib/clc/spirv64-mesa3d-.spv"))
    parser.add_argument("--spirv-val", default="spirv-val")
    parser.add_argument("--llvm-spirv", default="llvm-spirv-19")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        subprocess.run(["go", "build", "-o", folder, "./cmd/spv2ir", "./bench/floor"], cwd=ROOT, env={**os.environ, "CGO_ENABLED": "0"}, check=True)
        print("| Work | spv2ir | Peer | Its cost | Times as fast |\n|---|---|---|---|---|")
        for row in rows(args, scratch):
            times = milliseconds(row, scratch)
            costs = [f"{time:.1f} ms, {mebibytes(command, scratch):.0f} MiB" for time, command in zip(times, (row.ours, row.peer))]
            print(f"| {row.work} | {costs[0]} | {Path(row.peer[0]).name} | {costs[1]} | {times[1] / times[0]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
