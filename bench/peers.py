#!/usr/bin/env python3
"""Time spv2ir beside its peers and an earlier commit with hyperfine, and print the tables of docs/performance.md.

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

Command = list[str]


class Work(NamedTuple):
    """A task, as arguments of spv2ir."""

    name: str
    arguments: list[str]
    runs: int  # in each turn
    prepare: Optional[Command] = None  # runs before each run, and is not timed


class Row(NamedTuple):
    work: Work
    other_name: str
    other: Command


def milliseconds(work: Work, commands: list[Command], scratch: Path) -> list[float]:
    """Return the median wall time of each command."""
    report = scratch / "times.json"
    options = ["--shell=none", "--style=none", "--warmup=1", f"--runs={work.runs}", f"--export-json={report}"]
    if work.prepare:
        options.append("--prepare=" + shlex.join(work.prepare))
    turns = [shlex.join(command) for command in commands] * TURNS
    subprocess.run(["hyperfine", *options, *turns], check=True, stderr=subprocess.DEVNULL)
    results = json.loads(report.read_text())["results"]
    sides = [results[side :: len(commands)] for side in range(len(commands))]
    return [1000 * statistics.median(time for turn in side for time in turn["times"]) for side in sides]


def mebibytes(work: Work, command: Command, scratch: Path) -> float:
    """Return the median of five peaks, which move with where huge pages happen to start."""
    report = scratch / "memory.txt"
    peaks = []
    for _ in range(5):
        subprocess.run(work.prepare or ["true"], check=True, capture_output=True)
        subprocess.run(["/usr/bin/time", "-f", "%M", "-o", str(report), *command], check=True, capture_output=True)
        peaks.append(int(report.read_text()) / 1024)
    return statistics.median(peaks)


def tables(args: argparse.Namespace, scratch: Path) -> dict[str, list[Row]]:
    env = ["--target-env", "spv1.6"]  # every module of the folder is valid there
    check, validate = ["--check", "--strict", *env], [args.spirv_val, *env]
    small = str(min(args.shaders.rglob("*.spv"), key=lambda path: (abs(path.stat().st_size - 4096), path)))
    shaders, libclc, out = str(args.shaders), str(args.libclc), str(scratch / "out")
    fresh = ["rm", "-rf", out]
    check_libclc = Work("check libclc", [*check, libclc], 3)
    lower_libclc = Work("check and lower libclc, to a file", [libclc, "-o", out], 3, fresh)
    check_folder = Work("check the folder", [*check, shaders], 2)
    lower_folder = Work("check and lower the folder, to files", [*env, shaders, "-o", out], 2, fresh)
    check_small = Work("check a 4 KiB shader", [*check, small], 50)
    only_start = Work("only start: `--version`", ["--version"], 50)
    lower_small = Work("check and lower it", [*env, small], 50)
    profile = Work("check it against a profile", ["--check", "--device", args.device, "--profile", args.profile, small], 50)

    shader = str(scratch / "scale.spv")
    subprocess.run(["spirv-as", "--target-env", "vulkan1.2", ROOT / "examples/dispatch/scale.spvasm", "-o", shader], check=True)
    dispatch = [shader, "--groups", "2,1,1", "--buffer", "0:0=f32:1,2,3,4,5,6,7,8", "--push", "f32:10"]
    dispatch += ["--save", f"0:0={scratch / 'saved'}"]
    # The cache has then seen another shader, but not this one.
    another = [str(scratch / "spv2ir"), "run", *dispatch, "--unchecked"]
    forget = ["sh", "-c", f"rm -rf {shlex.quote(str(scratch / 'cache/spv2ir'))}; {shlex.join(another)}"]
    run_new = Work("run a small shader that is new to the cache", ["run", *dispatch], 2, forget)
    run_again = Work("run it again", ["run", *dispatch], 5)

    earlier = [check_libclc, lower_libclc, check_folder, lower_folder, check_small, run_new]
    return {
        "peers": [
            Row(check_libclc, "spirv-val", [*validate, libclc]),
            Row(lower_libclc, "`llvm-spirv -r`", [args.llvm_spirv, "-r", libclc, "-o", out]),
            Row(check_folder, "spirv-val", [*validate, shaders]),
            Row(lower_folder, "spirv-val, which only checks", [*validate, shaders]),
            Row(check_small, "spirv-val", [*validate, small]),
            Row(check_small, "`bench/floor`, which only reads", [str(scratch / "floor"), small]),
            Row(only_start, "`bench/floor`", [str(scratch / "floor"), small]),
            Row(lower_small, "spirv-val, which only checks", [*validate, small]),
            Row(profile, "spv2ir, with no device", [str(scratch / "spv2ir"), *check, small]),
            Row(run_again, "vkrun on lavapipe", [args.vkrun, *dispatch]),
        ],
        "commit": [Row(work, args.commit, [str(scratch / "earlier"), *work.arguments]) for work in earlier],
    }


def build(commit: str, scratch: Path) -> None:
    """Build the command, the floor and the commit's command, all as the releases are built."""
    env = {**os.environ, "CGO_ENABLED": "0"}
    go_build = ["go", "build", "-pgo=auto", "-trimpath", "-o"]
    subprocess.run([*go_build, scratch, "./cmd/spv2ir", "./bench/floor"], cwd=ROOT, env=env, check=True)
    source = scratch / "source"
    source.mkdir()
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-x"], cwd=source, input=archive, check=True)
    subprocess.run([*go_build, scratch / "earlier", "./cmd/spv2ir"], cwd=source, env=env, check=True)


def print_table(rows: list[Row], scratch: Path) -> None:
    print("\n| Work | spv2ir | Beside | Its cost | Times as fast |\n|---|---|---|---|--:|")
    for work, other_name, other in rows:
        commands = [[str(scratch / "spv2ir"), *work.arguments], other]
        times = milliseconds(work, commands, scratch)
        costs = [f"{time:.1f} ms, {mebibytes(work, command, scratch):.0f} MiB" for time, command in zip(times, commands)]
        print(f"| {work.name} | {costs[0]} | {other_name} | {costs[1]} | {times[1] / times[0]:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shaders", type=Path, help="a folder of valid .spv files")
    parser.add_argument("device", help="a Vulkan Profiles file")
    parser.add_argument("profile", help="a profile in it that can load the small shader")
    parser.add_argument("--only", choices=["peers", "commit"], help="print one of the two tables")
    parser.add_argument("--commit", default="5b6cc68", help="the earlier commit")
    parser.add_argument("--libclc", type=Path, default=Path("/usr/lib/clc/spirv64-mesa3d-.spv"))
    parser.add_argument("--spirv-val", default="spirv-val")
    parser.add_argument("--llvm-spirv", default="llvm-spirv-19")
    parser.add_argument("--vkrun", default="vkrun", help="runs the command line of `spv2ir run` through Vulkan")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        build(args.commit, scratch)
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")  # after the build, whose own cache is there too
        for name, rows in tables(args, scratch).items():
            if args.only in (None, name):
                print_table(rows, scratch)


if __name__ == "__main__":
    main()
