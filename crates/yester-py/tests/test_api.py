"""Lines may be added to api.txt, and none may go. UPDATE_API=1 writes it again."""

import dataclasses
import inspect
import os
from pathlib import Path

import yester


def signature(function):
    whole = inspect.signature(function)
    bare = [it.replace(annotation=it.empty) for it in whole.parameters.values()]
    return str(inspect.Signature(bare))


def lines(name, item):
    if not inspect.isclass(item):
        yield name + signature(item)
        return
    yield name
    members = dict(vars(item))
    if dataclasses.is_dataclass(item):
        members.update((field.name, None) for field in dataclasses.fields(item))
    for member in members:
        if member == "__init__" or not member.startswith("_"):
            value = getattr(item, member, None)
            yield f"{name}.{member}{signature(value) if callable(value) else ''}"


def test_the_api_is_as_its_snapshot_says():
    api = sorted(line for name in yester.__all__ for line in lines(name, getattr(yester, name)))
    snapshot = Path(__file__).with_name("api.txt")
    if os.environ.get("UPDATE_API"):
        snapshot.write_text("\n".join(api) + "\n")
    assert api == snapshot.read_text().splitlines()
