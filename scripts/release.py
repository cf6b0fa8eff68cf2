"""Builds what a user would download, into `dist`: `python3 scripts/release.py`.

That is an archive with the binary, and a wheel, both for this machine's system and processor. Each is
then installed outside the checkout and does the README's main job. It needs Rust and Python, and
installs its other tools into `target`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from notices import notices

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
LINUX, WINDOWS = sys.platform == "linux", sys.platform == "win32"
BINARY = "yester.exe" if WINDOWS else "yester"
# Zig links against this old C library, and builds the C++ library in, so any later Linux will do.
GLIBC = "2.17"
TOOLS = ["maturin>=1.9.4,<2", *(["ziglang==0.14.1", "cargo-zigbuild"] if LINUX else [])]
# pyproject.toml puts the same files into the wheel.
LICENCES = ["LICENSE-*", "NOTICE*"]
MAIN_JOB = """
import yester
word = yester.Pattern.from_text("HELLO")
result = yester.back(word, steps=8, time=None)
if yester.step(result.start, 8) != word:
    raise SystemExit("The start does not become HELLO.")
"""


def run(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.check_output(command, cwd=folder, encoding="utf-8")


def new_environment(folder: Path, *packages: str | Path) -> Path:
    """Gives the folder of its programs."""
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if WINDOWS else "bin")
    run(programs / "python", "-m", "pip", "install", "--quiet", *packages)
    return programs


def collect_notices(target: str) -> None:
    (ROOT / "NOTICE-crates").write_text(notices(target, ["yester-cli", "yester-py"]), "utf-8")


def build_archive(target: str) -> Path:
    if LINUX:
        build = ["zigbuild", f"--target={target}.{GLIBC}"]
    else:
        build = ["build", f"--target={target}"]
    run("cargo", *build, "--release", "--locked", "-p", "yester-cli")
    binary = ROOT / "target" / target / "release" / BINARY
    name = f"yester-{run(binary, '--version').split()[1]}-{target}"
    with tempfile.TemporaryDirectory() as temporary:
        (folder := Path(temporary, name)).mkdir()
        for file in [binary, ROOT / "README.md", *(it for of in LICENCES for it in ROOT.glob(of))]:
            shutil.copy(file, folder)
        kind = "zip" if WINDOWS else "gztar"
        return Path(shutil.make_archive(str(DIST / name), kind, temporary, name))


def build_wheel(tools: Path, target: str) -> Path:
    portable = ["--zig", f"--compatibility=manylinux_{GLIBC.replace('.', '_')}"] if LINUX else []
    options = ["--release", "--locked", f"--target={target}", f"--out={DIST}"]
    run(tools / "maturin", "build", *options, *portable)
    (wheel,) = DIST.glob("*.whl")
    return wheel


def try_out(archive: Path, wheel: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shutil.unpack_archive(archive, folder)
        (binary,) = folder.glob(f"*/{BINARY}")
        print(run(binary, "back", "--text", "HELLO", "-o", "hello.gif", folder=folder))
        if not (folder / "hello.gif").read_bytes().startswith(b"GIF89a"):
            sys.exit("The binary wrote no GIF.")
        run(new_environment(folder / "python", wheel) / "python", "-Ic", MAIN_JOB, folder=folder)


def main() -> None:
    tools = new_environment(ROOT / "target" / "tools" / "release", *TOOLS)
    os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
    os.environ["CARGO_TARGET_DIR"] = str(ROOT / "target")
    os.environ["CARGO_PROFILE_RELEASE_STRIP"] = "symbols"
    if LINUX:
        # Zig would refuse the date that CaDiCaL builds in, and add debugging information.
        os.environ["CXXFLAGS"] = "-Wno-date-time -g0"
    target = run("rustc", "--print", "host-tuple").strip()
    shutil.rmtree(DIST, ignore_errors=True)
    collect_notices(target)
    archive, wheel = build_archive(target), build_wheel(tools, target)
    try_out(archive, wheel)
    print(f"Built and tried:\n{archive}\n{wheel}")


if __name__ == "__main__":
    main()
