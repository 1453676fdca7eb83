"""Loopover: the row and column shifts that unscramble a wrap-around grid."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, TypeAlias

from ._calls import Board, PuzzleError, call, call_for_string, ffi, lib, text, unsigned

EFFORT_DEFAULT: Final[int] = lib.PUZZLES_EFFORT_DEFAULT
EFFORT_FASTEST: Final[int] = lib.PUZZLES_EFFORT_FASTEST
EFFORT_BEST: Final[int] = lib.PUZZLES_EFFORT_BEST
EFFORT_SHORTEST: Final[int] = lib.PUZZLES_EFFORT_SHORTEST

Notation: TypeAlias = Literal["lrud", "row-column"]

_NOTATIONS: Final[dict[str, int]] = {
    "lrud": lib.PUZZLES_NOTATION_LRUD,
    "row-column": lib.PUZZLES_NOTATION_ROW_COLUMN,
}


@dataclass(frozen=True)
class Solution:
    """Moves such as "L0". If `lower_bound` equals their number, they are proven the fewest."""

    moves: list[str]
    lower_bound: int
    stopped: bool


def solve(
    board: Board,
    target: Board | None = None,
    *,
    effort: int = EFFORT_DEFAULT,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
    known_moves: str | Sequence[str] | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
) -> Solution | None:
    """Moves that turn the board into the target (by default, reading order), or None.

    `effort` is 1 to 9 or EFFORT_SHORTEST, and `time_limit` is in seconds. `progress` gets the best
    length and the lower bound; if it returns a true value, the best solution so far is returned.
    Ctrl-C, or an exception from `progress`, ends the search and is raised here.

    `known_moves` solve the board or made it from the target, and the solution is no longer than
    they are. With `repeats`, equal tiles are interchangeable, and a target is needed.
    """
    raised: list[BaseException] = []

    def report(_data: object, best: int, lower_bound: int) -> bool:
        return progress is not None and bool(progress(best, lower_bound))

    # Python handles Ctrl-C only while it runs, so there is always a callback. cffi would swallow
    # what is raised in it.
    try:
        callback = ffi.callback(
            "puzzles_progress_fn",
            report,
            error=1,
            onerror=lambda _, error, __: raised.append(error),
        )
    except (MemoryError, SystemError):
        # This system forbids writable code.
        if progress is not None:
            raise
        callback = ffi.NULL
    options = _options(notation, repeats)
    options.effort = unsigned("effort", effort)
    options.threads = unsigned("threads", threads)
    options.progress = callback
    known = ffi.NULL if known_moves is None else ffi.new("char[]", _moves(known_moves))
    options.known_moves = known
    if time_limit is not None:
        options.time_limit_ms = math.ceil(min(max(time_limit * 1000, 1), 2**32 - 1))
    found = call(lib.puzzles_loopover_solve, _board(board), _target(target), options)
    if found is None:
        return None
    with ffi.gc(found, lib.puzzles_moves_free):
        if raised:
            raise raised[0]
        return Solution(_listed(found), found.lower_bound, bool(found.stopped))


def loopover(
    mixed: Board, solved: Board | None = None, *, effort: int = EFFORT_DEFAULT
) -> list[str] | None:
    """Moves such as ["L0", "L0"] that turn `mixed` into `solved`, or None if there are none."""
    solution = solve(mixed, solved, effort=effort)
    return None if solution is None else solution.moves


def apply(
    board: Board, moves: str | Sequence[str], *, notation: Notation = "lrud", repeats: bool = False
) -> str:
    """The board after the moves, with one row a line."""
    options = _options(notation, repeats)
    return call_for_string(lib.puzzles_loopover_apply_with, _board(board), _moves(moves), options)


def check(
    board: Board,
    moves: str | Sequence[str],
    *,
    target: Board | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
    strict: bool = False,
) -> int | None:
    """The length of the moves in single shifts, or None if they do not reach the target.

    Beware that no moves on a solved board give 0, which is false: compare the result with None.
    With `strict`, in place of None a `PuzzleError` names the first misplaced tile.
    """
    texts = _board(board), _target(target), _moves(moves)
    length: int | None = call(
        lib.puzzles_loopover_check_with, *texts, _options(notation, repeats), strict=strict
    )
    return length


def scramble(rows: int, columns: int, seed: int) -> str:
    """A random solvable board. A seed gives the same board on every machine."""
    sides = unsigned("rows", rows), unsigned("columns", columns)
    return call_for_string(lib.puzzles_loopover_scramble, *sides, unsigned("seed", seed, 64))


def random_moves(rows: int, columns: int, count: int, seed: int) -> list[str]:
    """Exactly `count` random shifts, none of which cancels. A seed always gives the same ones."""
    sides = unsigned("rows", rows), unsigned("columns", columns)
    numbers = unsigned("count", count, 8 * ffi.sizeof("size_t")), unsigned("seed", seed, 64)
    found = call(lib.puzzles_loopover_random_moves, *sides, *numbers)
    with ffi.gc(found, lib.puzzles_moves_free):
        return _listed(found)


def format_moves(moves: str | Sequence[str], notation: Notation = "lrud") -> str:
    """Moves such as ["L0", "L0"] or "L0 L0" as one string, which is "-2R0" in "row-column"."""
    if isinstance(moves, str):
        moves = moves.replace(",", " ").split()
    items = ffi.new("puzzles_move[]", [_item(move) for move in moves])
    return call_for_string(lib.puzzles_moves_format, items, len(items), _code(notation))


def _listed(found: Any) -> list[str]:
    return call_for_string(
        lib.puzzles_moves_format, found.items, found.count, _code("lrud")
    ).split()


def _options(notation: str, repeats: bool) -> Any:
    options = ffi.new("puzzles_options *")
    options.size = ffi.sizeof("puzzles_options")
    options.notation = _code(notation)
    options.flags = lib.PUZZLES_FLAG_REPEATS if repeats else 0
    return options


def _item(move: str) -> tuple[int, int]:
    if not re.fullmatch("[LRUDlrud][0-9]{1,4}", move):
        message = f"{move!r} is not a move; expected L, R, U or D and an index, such as L0"
        raise PuzzleError(message, lib.PUZZLES_ERROR_MOVES)
    return ord(move[0].upper()), int(move[1:])


def _code(notation: str) -> int:
    if notation not in _NOTATIONS:
        message = f"notation is {notation!r}; expected 'lrud' or 'row-column'"
        raise PuzzleError(message, lib.PUZZLES_ERROR_ARGUMENT)
    return _NOTATIONS[notation]


def _board(board: Board) -> bytes:
    return text(board, lib.PUZZLES_ERROR_BOARD)


def _target(target: Board | None) -> object:
    return ffi.NULL if target is None else text(target, lib.PUZZLES_ERROR_TARGET)


def _moves(moves: str | Sequence[str]) -> bytes:
    return text(moves, lib.PUZZLES_ERROR_MOVES)
