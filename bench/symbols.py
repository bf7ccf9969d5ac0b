#!/usr/bin/env python3
"""Compare the functions that spv2ir and llvm-spirv leave to a library.

  bench/symbols.py [--spv2ir PATH] [--llvm-spirv PATH] DIR

For each .spv under DIR that both lower, it asks of every library function that spv2ir calls whether
llvm-spirv -r --spirv-target-env=SPV-IR declares it too, with the same signature.
"""

import argparse
import collections
import re
import subprocess
from pathlib import Path
from typing import Optional

DECLARATION = re.compile(r'^declare (.*?)@"?([^("]+)"?\((.*)\)[^)]*$', re.M)
LIBRARY = re.compile(r"(_Z\d+)?__spirv_|__translate_|__get_kernel_|intel_arbitrary_|spv2ir\.")
# Attributes that only promise something, and the names of structs, which the two choose differently.
NOT_SIGNATURE = re.compile(r'\b(noundef|nocapture|readonly|readnone|noalias|align \d+)\b|%("[^"]*"|[\w.]+)|\s')


def output(command: list[str], data: Optional[bytes] = None) -> Optional[bytes]:
    done = subprocess.run(command, input=data, capture_output=True)
    return None if done.returncode else done.stdout


def library_functions(text: bytes) -> dict[str, str]:
    found = DECLARATION.findall(re.sub(r" ![\w.]+ !\d+", "", text.decode(errors="replace")))
    return {name: NOT_SIGNATURE.sub("", f"{result}({params})") for result, name, params in found if LIBRARY.match(name)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--spv2ir", default="spv2ir")
    parser.add_argument("--llvm-spirv", default="llvm-spirv-19")
    parser.add_argument("--llvm-dis", default="llvm-dis-19")
    args = parser.parse_args()

    modules = agreeing = 0
    ours_all: set[str] = set()
    theirs_all: set[str] = set()
    differing: dict[str, list[str]] = collections.defaultdict(list)
    for path in sorted(args.folder.rglob("*.spv")):
        bitcode = output([args.llvm_spirv, "-r", "--spirv-target-env=SPV-IR", str(path), "-o", "-"])
        their_text, our_text = bitcode and output([args.llvm_dis], bitcode), output([args.spv2ir, str(path)])
        if not their_text or not our_text:
            continue
        ours, theirs = library_functions(our_text), library_functions(their_text)
        wrong = [name for name in ours if theirs.get(name) != ours[name]]
        for name in wrong:
            differing[f"{name} ({'signature' if name in theirs else 'name'})"].append(path.name)
        modules, agreeing = modules + 1, agreeing + (not wrong)
        ours_all.update(ours)
        theirs_all.update(theirs)
    for name, paths in sorted(differing.items()):
        print(f"{name}: {paths[0]}" + (f" and {len(paths) - 1} more" if paths[1:] else ""))
    print(f"modules that need nothing else than llvm-spirv's output does: {agreeing}/{modules}")
    print(f"our functions that llvm-spirv declares alike: {len(ours_all) - len(differing)}/{len(ours_all)}")
    print(f"llvm-spirv's functions that we need not, or spell otherwise: {len(theirs_all - ours_all)}/{len(theirs_all)}")


if __name__ == "__main__":
    main()
