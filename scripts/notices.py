"""Prints the licence texts of the crates that are built in: notices.py TARGET PACKAGE..."""

import json
import subprocess
import sys
from pathlib import Path


def cargo(*arguments: str) -> str:
    root = Path(__file__).resolve().parent.parent
    return subprocess.check_output(["cargo", *arguments], cwd=root, encoding="utf-8")


def notices(target: str, packages: list[str]) -> str:
    """Each text comes once, under the names of the crates that have it."""
    chosen = [f"--package={package}" for package in packages]
    plain = ["--locked", "-e", "normal", "--prefix", "none", "--format", "{p}"]
    tree = cargo("tree", *chosen, f"--target={target}", *plain)
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--format-version=1", f"--filter-platform={target}")
    users: dict[str, list[str]] = {}
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            files = sorted(Path(crate["manifest_path"]).parent.iterdir())
            texts = [
                file.read_text("utf-8", "replace")
                for file in files
                if file.is_file() and file.name.upper().startswith(("LICEN", "COPY", "NOTICE"))
            ]
            for text in texts or [f"{crate['license']}; see {crate['repository']}"]:
                users.setdefault(text.strip(), []).append(crate["name"])
    rule = "=" * 80
    parts = (f"{rule}\n{', '.join(names)}\n{rule}\n\n{text}\n\n" for text, names in users.items())
    return "".join(parts)


if __name__ == "__main__":
    sys.stdout.buffer.write(notices(sys.argv[1], sys.argv[2:]).encode())
