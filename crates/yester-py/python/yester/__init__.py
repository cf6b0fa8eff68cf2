"""Conway's Life and other two-state cellular automata, forwards and backwards.

>>> import yester
>>> yester.step([[0, 0, 0], [1, 1, 1], [0, 0, 0]])
[[0, 1, 0], [0, 1, 0], [0, 1, 0]]
>>> yester.back(yester.Pattern.from_text("HI"), steps=2).status
'found'
"""

from ._animation import Animation
from ._backward import Census, back, count_starts
from ._batch import back_batch
from ._census import AshObject, SoupCensus, UnsettledSoup, census
from ._core import VERSION as _VERSION
from ._errors import InternalError, ParseError
from ._finding import count_patterns, find
from ._forward import (
    Behaviour,
    RuleRange,
    Universe,
    behaviour,
    history,
    instruction_set,
    populations,
    rule_range,
    step,
)
from ._lasting import back_gliders, back_still_life
from ._maps import Map, Region
from ._pattern import Pattern
from ._pictures import back_photo, back_qr, back_shimmer, back_surround
from ._proofs import formula_size
from ._race import back_race
from ._result import FormulaSize, Progress, Result, Slide
from ._rule import Rule

__version__: str = _VERSION

__all__ = [
    "Animation",
    "AshObject",
    "Behaviour",
    "Census",
    "FormulaSize",
    "InternalError",
    "Map",
    "ParseError",
    "Pattern",
    "Progress",
    "Region",
    "Result",
    "Rule",
    "RuleRange",
    "Slide",
    "SoupCensus",
    "Universe",
    "UnsettledSoup",
    "back",
    "back_batch",
    "back_gliders",
    "back_photo",
    "back_qr",
    "back_race",
    "back_shimmer",
    "back_still_life",
    "back_surround",
    "behaviour",
    "census",
    "count_patterns",
    "count_starts",
    "find",
    "formula_size",
    "history",
    "instruction_set",
    "populations",
    "rule_range",
    "step",
]

# A pickle then names `yester.Pattern`, and outlives any change to the private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__
