"""Files that are written whole or not at all, and pictures for notebooks."""

from __future__ import annotations

import base64
import os
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

PathLike = str | os.PathLike[str]


def extension(path: PathLike) -> str:
    """In lower case, with no first dot: `rle`, or `mc.gz`."""
    suffixes = Path(Path(path).name.lower()).suffixes
    return "".join(suffixes[-2 if suffixes[-1:] == [".gz"] else -1 :])[1:]


def save(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are on the disk. A pipe or a device is written as it is."""
    with _staged(contents) as staged:
        for temporary, destination in staged.items():
            temporary.replace(destination)


def save_by_name(path: Path, write: Callable[[Path], None]) -> None:
    """As `save`, for a writer that needs the name of an ordinary file."""
    if _is_stream(path):
        save({path: written_by(write)})
        return
    with _staged({path: b""}) as staged:
        for temporary, destination in staged.items():
            write(temporary)
            with temporary.open("ab") as file:
                os.fsync(file.fileno())
            temporary.replace(destination)


def written_by(write: Callable[[Path], None]) -> bytes:
    """What such a writer writes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        write(path)
        return path.read_bytes()


def check(paths: Iterable[Path]) -> None:
    """Fails now on a file that could not be saved later. A stream is not tried."""
    with _staged({path: b"" for path in paths if not _is_stream(path)}):
        pass


@contextmanager
def _staged(contents: Mapping[Path, bytes]) -> Iterator[dict[Path, Path]]:
    """Writes temporary files, gives each with its destination, and removes those that are left."""
    staged: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            if _is_stream(path):
                with path.open("ab") as stream:
                    stream.write(data)
                continue
            destination = Path(os.path.realpath(path))
            temporary = destination.with_name(f".yester-{secrets.token_hex(6)}")
            try:
                _stage(data, temporary, destination, staged)
            except OSError as error:
                raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
        yield staged
    finally:
        for temporary in staged:
            temporary.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """A link to `/dev/stdout` is one too, though that may lead on to an ordinary file."""
    if not path.exists() or path.is_dir():
        return False
    while path.is_symlink() and path.parent.resolve() != Path("/dev/fd").resolve():
        path = path.parent / path.readlink()
    return path.is_symlink() or not path.is_file()


def _stage(data: bytes, temporary: Path, destination: Path, staged: dict[Path, Path]) -> None:
    if destination.exists():
        if not destination.is_file():
            raise OSError("this is not an ordinary file")
        # A rename would replace even a file that the user may not write.
        destination.open("ab").close()
    with temporary.open("xb") as file:
        staged[temporary] = destination
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if destination.exists():
        shutil.copymode(destination, temporary)


def image_tag(data: bytes, kind: str) -> str:
    return f'<img alt="cells" src="data:image/{kind};base64,{base64.b64encode(data).decode()}">'
