"""Builds what a user would download, into `dist`: `python3 scripts/release.py`.

That is an archive with the binary, a wheel, and an archive with the library for C, all for this
machine's system and processor. The first two are then installed outside the checkout and do the
README's main job. It needs Rust and Python, and installs its other tools into `target`.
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


def build(package: str, target: str) -> Path:
    """Gives the folder of what it has built."""
    if LINUX:
        command = ["zigbuild", f"--target={target}.{GLIBC}"]
    else:
        command = ["build", f"--target={target}"]
    run("cargo", *command, "--release", "--locked", "-p", package)
    return ROOT / "target" / target / "release"


def make_archive(product: str, target: str, files: dict[Path, str]) -> Path:
    """`files` gives the folder of each. The licences are added."""
    version = run("cargo", "pkgid", "-p", "yester").strip().split("#")[-1].split("@")[-1]
    name = f"{product}-{version}-{target}"
    licences = {it: "." for pattern in LICENCES for it in ROOT.glob(pattern)}
    with tempfile.TemporaryDirectory() as temporary:
        for file, place in (files | licences).items():
            (folder := Path(temporary, name, place)).mkdir(parents=True, exist_ok=True)
            shutil.copy(file, folder)
        kind = "zip" if WINDOWS else "gztar"
        return Path(shutil.make_archive(str(DIST / name), kind, temporary, name))


def build_archive(target: str) -> Path:
    files = [build("yester-cli", target) / BINARY, ROOT / "README.md"]
    return make_archive("yester", target, dict.fromkeys(files, "."))


def build_c_archive(target: str) -> Path:
    """The shared library lies where NuGet wants it."""
    system = "linux" if LINUX else "win" if WINDOWS else "osx"
    native = f"runtimes/{system}-{'arm64' if target.startswith('aarch64') else 'x64'}/native"
    places = {".so": native, ".dylib": native, ".dll": native, ".a": "lib", ".lib": "lib"}
    built = build("yester-c", target).glob("*yester_c.*")
    files = {it: places[it.suffix] for it in built if it.suffix in places}
    return make_archive(
        "yester-c", target, files | {ROOT / "crates/yester-c/include/yester.h": "include"}
    )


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
    print(f"Built and tried:\n{archive}\n{wheel}\nBuilt:\n{build_c_archive(target)}")


if __name__ == "__main__":
    main()
