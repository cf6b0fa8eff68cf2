"""Formulas, blame and DRAT proofs."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from . import _core, _files
from ._errors import warn
from ._files import PathLike
from ._pattern import Pattern, optional_pattern, wrapped
from ._result import FormulaSize, Result
from ._rule import Rule
from ._types import Edges, Encoding, Outside


def formula_size(
    board: ArrayLike | Pattern,
    steps: int = 1,
    *,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    encoding: Encoding | None = None,
    max_population: int | None = None,
    symmetry: str | None = None,
    pin: ArrayLike | Pattern | None = None,
    margin: int | None = None,
    outside: Outside = "dead",
    dimacs: PathLike | None = None,
    keep: ArrayLike | Pattern | None = None,
) -> FormulaSize:
    """Builds the SAT formula for a start, without solving it, and gives its size.

    With `dimacs` it also writes the formula to that file. The rest is as for `back`.

    >>> naive, tree = (formula_size([[1] * 5] * 5, encoding=it) for it in ("naive", "tree"))
    >>> naive.variables < tree.variables
    True
    """
    formula = _core.Formula(
        Pattern(board, rule, edges)._core,
        steps=steps,
        encoding=encoding,
        max_population=max_population,
        symmetry=symmetry,
        pin=optional_pattern(pin),
        keep=optional_pattern(keep),
        margin=margin,
        outside=outside,
    )
    if dimacs is not None:
        _files.save({Path(dimacs): formula.dimacs()})
    return _size(formula)


class ProofOptions:
    """The options of `back` that ask for more than the answer.

    Its files are checked when it is made, so that a long search is not lost to a mistyped path.
    """

    def __init__(self, blame: bool, dimacs: PathLike | None, proof: PathLike | None) -> None:
        self._blame = blame
        self._dimacs, self._drat = (None if it is None else Path(it) for it in (dimacs, proof))
        paths = [path for path in (self._dimacs, self._drat) if path is not None]
        if self._drat is not None and self._dimacs is None:
            raise ValueError("proof needs dimacs too: the formula that it refutes")
        if len({os.path.realpath(path) for path in paths}) < len(paths):
            raise ValueError("dimacs and proof name the same file")
        _files.check(paths)

    def apply(
        self,
        result: Result,
        formula: _core.Formula,
        proof: _core.Proof | None,
        *,
        has_encoding: bool,
        **limits: Any,
    ) -> Result:
        """Writes the files, and gives the result with its blame and the size of its formula.

        `formula` is the search's. `limits` are `stop` and `memory`, for the work that solves again.
        """
        formula = formula if proof is None else proof.formula()
        self._write_files(formula, proof, limits)
        if self._blame and proof is not None:
            part = proof.blame(**limits)
            result = replace(result, blame=None if part is None else wrapped(part))
        if has_encoding or self._dimacs is not None or result.status == "impossible":
            # A formula that is too large to build has no size to give, and the answer stands.
            with suppress(ValueError):
                result = replace(result, formula_size=_size(formula))
        return result

    def _write_files(
        self, formula: _core.Formula, proof: _core.Proof | None, limits: dict[str, Any]
    ) -> None:
        if self._dimacs is None:
            return
        files = {self._dimacs: formula.dimacs()}
        if self._drat is not None:
            if proof is None:
                warn(["nothing was proved impossible, so no proof is written"])
            elif (drat := proof.drat(**limits)) is None:
                warn(["time ran out before the proof was written, so neither file is"])
                return
            else:
                files[self._drat] = drat
        _files.save(files)


def _size(formula: _core.Formula) -> FormulaSize:
    variables, clauses = formula.size()
    return FormulaSize(variables=variables, clauses=clauses)
