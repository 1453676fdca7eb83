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
    Notation,
    Solution,
    apply,
    check,
    format_moves,
    invert,
    level,
    loopover,
    random_moves,
    scramble,
    solve,
)

__all__ = [
    "EFFORT_BEST",
    "EFFORT_DEFAULT",
    "EFFORT_FASTEST",
    "EFFORT_SHORTEST",
    "Board",
    "Cell",
    "Level",
    "Notation",
    "PuzzleError",
    "Solution",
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
    "scramble",
    "solve",
    "version",
]
