import doctest
import inspect

import pytest
from support import ROOT

import yester


def test_the_examples_in_docstrings_are_true():
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder()
    for example in finder.find(yester, globs=dict(vars(yester))):
        runner.run(example)
    assert runner.tries > 15 and runner.failures == 0


@pytest.mark.parametrize("page", ["python.md", "batches.md"])
def test_the_examples_in_the_manual_are_true(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / page).read_text(encoding="utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert outcome.attempted > 0 and outcome.failed == 0


def test_everything_public_is_documented():
    for name in yester.__all__:
        item = getattr(yester, name)
        members = [it for key, it in vars(item).items() if not key.startswith("_")]
        for it in [item, *members]:
            if it is item or inspect.isroutine(it) or isinstance(it, property):
                assert it.__doc__, it
