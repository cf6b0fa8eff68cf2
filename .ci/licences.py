"""Fails if a crate that is built into yester cannot be used under a permissive licence."""

import re
import subprocess
import sys

ALLOWED = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Zlib",
}
PACKAGES = "-p yester-cli -p yester-py -p yester-wasm -p yester-c"
TREE = f"cargo tree --locked {PACKAGES} -e normal --target all --prefix none"


def is_allowed(expression: str) -> bool:
    """`expression` is in SPDX, or has the older slash for OR."""
    while inner := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(inner[0], "MIT" if is_allowed(inner[1]) else "other")
    choices = re.split(r" OR |/", expression)
    return any(all(it.strip() in ALLOWED for it in choice.split(" AND ")) for choice in choices)


def main() -> int:
    tree = subprocess.check_output([*TREE.split(), "--format", "{p}|{l}|"], text=True)
    crates = {tuple(line.split("|")[:2]) for line in tree.splitlines() if line}
    refused = sorted(f"{name}: {licence}" for name, licence in crates if not is_allowed(licence))
    print("\n".join(refused) or f"All {len(crates)} crates have a permissive licence.")
    return 1 if refused else 0


if __name__ == "__main__":
    sys.exit(main())
