#!/usr/bin/env python3
"""Time the workloads in testdata/workloads on spv2ir and on a Vulkan driver, and print the table of docs/cpu.md.

VKRUN is a program that takes the command line of `spv2ir run` and runs the shader through Vulkan.
Set VK_DRIVER_FILES to choose the driver. glslangValidator and clang must be on PATH.
"""

import argparse
import array
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, Optional

SOURCES = Path(__file__).resolve().parent.parent / "testdata" / "workloads"


class Workload(NamedTuple):
    name: str
    what: str
    groups: str
    floats: int  # in each of the two buffers


WORKLOADS = [
    Workload("saxpy", "4M elements", "16384,1,1", 1 << 22),
    Workload("mandelbrot", "1024², 256 steps", "128,128,1", 1 << 20),
    Workload("nbody", "4,096 bodies", "64,1,1", 1 << 14),
    Workload("blur", "1024², 5×5", "64,64,1", 1 << 20),
    Workload("options", "1M prices, exp and log", "16384,1,1", 1 << 20),
    Workload("matmul", "512², barriers", "32,32,1", 1 << 18),
    Workload("reduce", "1M elements, barriers", "4096,1,1", 1 << 20),
    Workload("scan", "1M elements, subgroups and a barrier", "16384,1,1", 1 << 20),
]


def run(command: list[str]) -> dict[str, float]:
    """Return the times that the command reports, in milliseconds, by name."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)}\n{done.stdout}{done.stderr}")
    return {name: float(ms) for name, ms in re.findall(r"(\w+) time: ([\d.]+) ms", done.stderr)}


def agree(a: Path, b: Path) -> bool:
    xs, ys = (array.array("f", path.read_bytes()) for path in (a, b))
    return xs == ys or all(abs(x - y) <= 1e-3 * max(1, abs(y)) for x, y in zip(xs, ys, strict=True))


def row(work: Workload, args: argparse.Namespace, scratch: Path) -> str:
    module, data = scratch / "module.spv", scratch / "input.bin"
    run(["glslangValidator", "--target-env", "vulkan1.1", str(SOURCES / f"{work.name}.comp"), "-o", str(module)])
    seeded = random.Random(1)
    data.write_bytes(array.array("f", (seeded.random() for _ in range(work.floats))).tobytes())
    job = [str(module), "--groups", work.groups, "--subgroup-size", "8", "--repeat", str(args.repeat)]
    job += ["--buffer", f"0:0={data}", "--buffer", f"0:1={data}"]
    ours = [args.spv2ir, "run", "--no-cache"]
    runners = {"driver": [args.vkrun], "unchecked": [*ours, "--unchecked"], "checked": ours}
    times: dict[str, list[dict[str, float]]] = {name: [] for name in runners}
    for _ in range(args.rounds):  # in turns, so that a busy moment does not fall on one runner
        for name, command in runners.items():
            times[name].append(run([*command, *job, "--save", f"0:1={scratch / name}"]))
    for name in ("unchecked", "checked"):
        if not agree(scratch / name, scratch / "driver"):
            sys.exit(f"{work.name}: the {name} result differs from the driver's")
    driver, unchecked, checked = (min(t["dispatch"] for t in times[name]) for name in runners)
    compiling = min(t["compile"] for t in times["unchecked"])
    return (f"| {work.name} | {work.what} | {driver:.1f} | {unchecked:.1f} | {unchecked / driver:.2f} "
            f"| {checked:.1f} | {compiling:.0f} |")


def arguments(description: Optional[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("spv2ir")
    parser.add_argument("vkrun")
    parser.add_argument("names", nargs="*", help="only these workloads")
    parser.add_argument("--repeat", type=int, default=11, help="dispatches or draws per run, of which the median counts")
    parser.add_argument("--rounds", type=int, default=3, help="runs, of which the best counts")
    return parser.parse_args()


def main() -> None:
    args = arguments(__doc__)
    print("| Workload | Size | lavapipe, ms | `--unchecked`, ms | Ratio | Checked, ms | Compile, ms |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for work in WORKLOADS:
            if work.name in args.names or not args.names:
                print(row(work, args, Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
