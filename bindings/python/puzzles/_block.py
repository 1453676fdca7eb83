"""The rolling-block puzzle: '.' is floor, 'H' a hole, 'b' a start and '$' the goal."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ._calls import Board, call, ffi, lib, text


class Cell(NamedTuple):
    """A place on a board, from 0 at the top left."""

    row: int
    column: int


def min_holes(board: Board) -> int:
    """The fewest holes that stop the block, or -1 if it cannot be stopped."""
    count = call(lib.puzzles_block_min_holes, text(board, lib.PUZZLES_ERROR_BOARD))
    return -1 if count is None else int(count)


def find_holes(board: Board) -> list[Cell] | None:
    """One smallest set of cells to remove, in reading order, or None if no set stops the block."""
    return _find(lib.puzzles_block_find_holes, board)


def find_route(board: Board) -> list[Cell] | None:
    """Where the block stands upright on a shortest win, or None if it cannot win."""
    return _find(lib.puzzles_block_find_route, board)


def _find(function: Callable[..., Any], board: Board) -> list[Cell] | None:
    found = call(function, text(board, lib.PUZZLES_ERROR_BOARD))
    if found is None:
        return None
    with ffi.gc(found, lib.puzzles_cells_free):
        return [Cell(found.items[at].row, found.items[at].column) for at in range(found.count)]
