#!/usr/bin/env python3
"""Time the kernels in testdata/workloads on spv2ir and on OpenCL, and print the table of docs/opencl.md.

CLRUN is a program that takes the command line of `spv2ir run` and runs the kernel through OpenCL.
Both get the same SPIR-V, from clang-22 -O2, which must be on PATH.
"""

import argparse
import array
import random
import statistics
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from dispatch import SOURCES, agree, run


class Kernel(NamedTuple):
    name: str
    what: str
    floats: int  # in each buffer
    flags: str  # argument 0 is the result, and {data} names a file of random floats


KERNELS = [
    Kernel("saxpy", "4M elements", 1 << 22, "--global 4194304 --local 256 --arg 1={data} --arg 2=f32:2"),
    Kernel("mandelbrot", "1024², 256 steps", 1 << 20, "--global 1024,1024 --local 16,16"),
    Kernel("matmul", "512², barriers", 1 << 18, "--global 512,512 --local 16,16 --arg 1={data} --arg 2=u32:512"),
    Kernel("reduce", "1M elements, barriers", 1 << 20, "--global 1048576 --local 256 --arg 1={data} --arg 2=local:1024"),
]


def measure(kernel: Kernel, args: argparse.Namespace, scratch: Path) -> list[float]:
    """Return the times of the driver, and of spv2ir without and with its checks."""
    module, data = scratch / "module.spv", scratch / "input.bin"
    run(["clang-22", "--target=spirv64", "-O2", "-c", str(SOURCES / f"{kernel.name}.cl"), "-o", str(module)])
    seeded = random.Random(1)
    data.write_bytes(array.array("f", (seeded.random() for _ in range(kernel.floats))).tobytes())
    job = [str(module), "--repeat", str(args.repeat), "--arg", f"0={data}"]
    job += [word.format(data=data) for word in kernel.flags.split()]
    runners = {"driver": [args.clrun], "unchecked": [args.spv2ir, "run", "--unchecked"], "checked": [args.spv2ir, "run"]}
    times: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(args.rounds):  # in turns, so that a busy moment does not fall on one runner
        for name, command in runners.items():
            times[name].append(run([*command, *job, "--save", f"0={scratch / name}"])["dispatch"])
    for name in ("unchecked", "checked"):
        if not agree(scratch / name, scratch / "driver"):
            sys.exit(f"{kernel.name}: the {name} result differs from the driver's")
    return [min(times[name]) for name in runners]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("spv2ir")
    parser.add_argument("clrun")
    parser.add_argument("names", nargs="*", help="only these kernels")
    parser.add_argument("--repeat", type=int, default=11, help="dispatches per run, of which the median counts")
    parser.add_argument("--rounds", type=int, default=3, help="runs, of which the best counts")
    args = parser.parse_args()
    print("| Kernel | Size | PoCL, ms | `--unchecked`, ms | Ratio | Checked, ms |")
    print("|---|---|--:|--:|--:|--:|")
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for kernel in KERNELS:
            if kernel.name in args.names or not args.names:
                driver, unchecked, checked = measure(kernel, args, Path(scratch))
                ratios.append(unchecked / driver)
                print(f"| {kernel.name} | {kernel.what} | {driver:.1f} | {unchecked:.1f} | {ratios[-1]:.2f} "
                      f"| {checked:.1f} |", flush=True)
    print(f"| geometric mean | | | | {statistics.geometric_mean(ratios):.2f} | |")


if __name__ == "__main__":
    main()
