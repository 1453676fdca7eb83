"""Solvers for Loopover and the rolling-block puzzle.

A board is a string, a list of rows as strings, or a grid of characters or integers. "No answer" is
None, except in `min_holes`. Bad input raises `PuzzleError`, and a lack of memory `MemoryError`.
"""

from ._block import Cell, find_holes, find_route, min_holes
from ._calls import Board, PuzzleError, version
from ._loopover import (
    EFFORT_BEST,
    EFFORT_DEFAULT,
    EFFORT_FASTEST,
    EFFORT_SHORTEST,
    Level,
    apply,
    check,
    level,
    loopover,
    random_moves,
    scramble,
    solve,
)
from ._moves import Notation, Solution, format_moves, invert
from ._questions import Position, Review, Solutions, all_shortest, review

__all__ = [
    "EFFORT_BEST",
    "EFFORT_DEFAULT",
    "EFFORT_FASTEST",
    "EFFORT_SHORTEST",
    "Board",
    "Cell",
    "Level",
    "Notation",
    "Position",
    "PuzzleError",
    "Review",
    "Solution",
    "Solutions",
    "all_shortest",
    "apply",
    "check",
    "find_holes",
    "find_route",
    "format_moves",
    "invert",
    "level",
    "loopover",
    "min_holes",
    "random_moves",
    "review",
    "scramble",
    "solve",
    "version",
]
