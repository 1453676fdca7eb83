"""Loopover: the row and column shifts that unscramble a wrap-around grid."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, TypeAlias, cast, overload

from ._calls import Board, PuzzleError, call, call_for_string, ffi, lib, text, unsigned

EFFORT_DEFAULT: Final[int] = lib.PUZZLES_EFFORT_DEFAULT
EFFORT_FASTEST: Final[int] = lib.PUZZLES_EFFORT_FASTEST
EFFORT_BEST: Final[int] = lib.PUZZLES_EFFORT_BEST
EFFORT_SHORTEST: Final[int] = lib.PUZZLES_EFFORT_SHORTEST

Notation: TypeAlias = Literal["lrud", "row-column", "lrud-from-1", "programmer"]

_SIZE_BITS: Final[int] = 8 * ffi.sizeof("size_t")

# A few milliseconds a board, as the kata gives 300 of them 12 seconds.
_KATA_EFFORT: Final = 3

_NOTATIONS: Final[dict[str, int]] = {
    "lrud": lib.PUZZLES_NOTATION_LRUD,
    "row-column": lib.PUZZLES_NOTATION_ROW_COLUMN,
    "lrud-from-1": lib.PUZZLES_NOTATION_LRUD_FROM_1,
    "programmer": lib.PUZZLES_NOTATION_PROGRAMMER,
}


@dataclass(frozen=True)
class Solution:
    """Moves such as "L0", or drags such as "L0x3", with one entry for each move.

    If `lower_bound` equals their number, they are proven the fewest. Whatever takes a solution
    reads its moves in the solution's own `notation`.
    """

    moves: list[str]
    lower_bound: int
    stopped: bool
    notation: Notation = "lrud"


@dataclass(frozen=True)
class Level:
    """A board that is `par` moves from its target.

    `moves` make it from the target, and `solution` undoes them. If the solution's `lower_bound` is
    the par, that is proven.
    """

    board: str
    par: int
    moves: list[str]
    solution: Solution


Moves: TypeAlias = str | Sequence[str] | Solution


def solve(
    board: Board,
    target: Board | None = None,
    *,
    effort: int = EFFORT_DEFAULT,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
    known_moves: Moves | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
    drags: bool = False,
    wildcard: str | None = None,
    shorter_than: int | None = None,
) -> Solution | None:
    """Moves that turn the board into the target (by default, reading order), or None.

    `effort` is 1 to 9 or EFFORT_SHORTEST, and `time_limit` is in seconds: zero or less has already
    run out. `progress` gets the best length and the lower bound; if it returns a true value, the
    best solution so far is returned. Ctrl-C, or an exception from `progress`, ends the search and
    is raised here.

    `known_moves` solve the board or made it from the target, and the solution is no longer than
    they are. Both are written in the `notation`. With `repeats`, equal tiles are interchangeable,
    and a target is needed. With `drags`, a line moved by any distance is one move. A cell of the
    target that holds the `wildcard`, such as "?", takes any tile.

    `shorter_than` asks only whether fewer moves will do, and ends the search once that is known.
    They will if the solution is that short, and will not if its `lower_bound` has reached that.
    Otherwise the effort or the time ran out, and the question is still open.
    """
    options, _texts = _options(notation, repeats, drags, known_moves, wildcard)
    if shorter_than is not None:
        # C treats 0 as unset. Send SIZE_MAX, which also stops at the first solution.
        asked = unsigned("shorter_than", shorter_than, _SIZE_BITS)
        options.shorter_than = asked or 2**_SIZE_BITS - 1
    arguments = lib.puzzles_loopover_solve, _board(board), _target(target)
    return _search(arguments, options, notation, effort, time_limit, threads, progress)


def level(
    target: Board,
    par: int,
    seed: int,
    *,
    effort: int = EFFORT_DEFAULT,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
    drags: bool = False,
) -> Level:
    """A board that takes `par` moves to turn into the target.

    Raises a `PuzzleError` with the `code` -10 (PUZZLES_NOT_FOUND) if the search ends without one,
    and -11 (PUZZLES_STOPPED) if the time limit or `progress` ends the search. The options are those
    of `solve`, but `progress` gets a depth, as a sign of progress only, and 0. Store the level, as
    another version may make another from the seed.
    """
    options, _texts = _options(notation, repeats, drags)
    numbers = unsigned("par", par, _SIZE_BITS), unsigned("seed", seed, 64)
    solved = text(target, lib.PUZZLES_ERROR_TARGET)
    arguments = lib.puzzles_loopover_level, solved, *numbers
    found = _search(arguments, options, notation, effort, time_limit, threads, progress)
    made = cast(Solution, found)
    solution = replace(made, moves=invert(made, notation=notation))
    return Level(apply(solved, made, repeats=repeats), par, made.moves, solution)


def loopover(
    mixed: Board, solved: Board | None = None, *, effort: int = _KATA_EFFORT
) -> list[str] | None:
    """Moves such as ["L0", "L0"] that turn `mixed` into `solved`, or None if there are none."""
    solution = solve(mixed, solved, effort=effort)
    return None if solution is None else solution.moves


def apply(board: Board, moves: Moves, *, notation: Notation = "lrud", repeats: bool = False) -> str:
    """The board after the moves, with one row a line."""
    options, _texts = _options(_notation_of(moves, notation), repeats)
    return call_for_string(lib.puzzles_loopover_apply_with, _board(board), _moves(moves), options)


def check(
    board: Board,
    moves: Moves,
    *,
    target: Board | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
    strict: bool = False,
    drags: bool = False,
    wildcard: str | None = None,
) -> int | None:
    """The length of the moves in single shifts or `drags`, or None if they do not reach the target.

    Beware that no moves on a solved board give 0, which is false: compare the result with None.
    With `strict`, in place of None a `PuzzleError` names the first misplaced tile.
    """
    texts = _board(board), _target(target), _moves(moves)
    options, _texts = _options(_notation_of(moves, notation), repeats, drags, None, wildcard)
    length: int | None = call(lib.puzzles_loopover_check_with, *texts, options, strict=strict)
    return length


def scramble(rows: int, columns: int, seed: int) -> str:
    """A random solvable board. A seed gives the same board on every machine."""
    sides = unsigned("rows", rows), unsigned("columns", columns)
    return call_for_string(lib.puzzles_loopover_scramble, *sides, unsigned("seed", seed, 64))


def random_moves(
    rows: int, columns: int, count: int, seed: int, *, notation: Notation = "lrud"
) -> list[str]:
    """Exactly `count` random shifts, none of which cancels. A seed always gives the same ones.

    Fewer moves may undo them: `level` makes a board of a given par.
    """
    sides = unsigned("rows", rows), unsigned("columns", columns)
    numbers = unsigned("count", count, _SIZE_BITS), unsigned("seed", seed, 64)
    found = call(lib.puzzles_loopover_random_moves, *sides, *numbers)
    with ffi.gc(found, lib.puzzles_moves_free):
        return _listed(found, notation)


def format_moves(
    moves: Moves, notation: Notation = "lrud", *, written_in: Notation = "lrud"
) -> str:
    """Moves such as ["L0", "L0"] or "L0 L0" as one string, which is "-2R0" in "row-column"."""
    codes = _code(_notation_of(moves, written_in)), _code(notation)
    return call_for_string(lib.puzzles_moves_convert, _moves(moves), *codes)


# A string is a sequence of strings too, but the first form that fits is the one that applies.
@overload
def invert(moves: str, *, notation: Notation = "lrud") -> str: ...  # type: ignore[overload-overlap]
@overload
def invert(moves: Sequence[str] | Solution, *, notation: Notation = "lrud") -> list[str]: ...
def invert(moves: Moves, *, notation: Notation = "lrud") -> str | list[str]:
    """The moves that undo these, in the `notation`: a string for a string, and else a list."""
    written_in = _notation_of(moves, notation)
    undone = call_for_string(lib.puzzles_moves_invert, _moves(moves), _code(written_in))
    return undone if isinstance(moves, str) else _rewritten(undone.split(), written_in, notation)


def _search(
    arguments: tuple[Any, ...],
    options: Any,
    notation: Notation,
    effort: int,
    time_limit: float | None,
    threads: int,
    progress: Callable[[int, int], object] | None,
) -> Solution | None:
    """Calls the first of the arguments with the others, and then the options.

    `notation` is that of the result. The options have that of the known moves.
    """
    raised: list[BaseException] = []
    _code(notation)  # Refuses a bad notation before the search, not after.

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
    options.effort = unsigned("effort", effort)
    options.threads = unsigned("threads", threads)
    options.progress = callback
    if time_limit is not None:
        options.flags |= lib.PUZZLES_FLAG_TIME_LIMIT
        options.time_limit_ms = math.ceil(min(max(time_limit * 1000, 0), 2**32 - 1))
    try:
        found = call(*arguments, options)
    except PuzzleError:
        if raised:
            raise raised[0] from None
        raise
    if found is None:
        return None
    with ffi.gc(found, lib.puzzles_moves_free):
        if raised:
            raise raised[0]
        return Solution(_listed(found, notation), found.lower_bound, bool(found.stopped), notation)


def _listed(found: Any, notation: Notation) -> list[str]:
    words = call_for_string(lib.puzzles_moves_text, found, _code("lrud")).split()
    return _rewritten(words, "lrud", notation)


def _rewritten(words: list[str], written_in: Notation, notation: Notation) -> list[str]:
    """The library's words in another notation, one for one.

    Each distinct word is converted once, so there are no equal neighbours to be merged.
    """
    if notation == written_in:
        return words
    distinct = list(dict.fromkeys(words))
    converted = format_moves(" ".join(distinct), notation, written_in=written_in).split()
    spellings = dict(zip(distinct, converted, strict=True))
    return [spellings[word] for word in words]


def _options(
    notation: Notation,
    repeats: bool,
    drags: bool = False,
    known_moves: Moves | None = None,
    wildcard: str | None = None,
) -> tuple[Any, object]:
    """The options, and the texts that they point to, which the caller must hold."""
    options = ffi.new("puzzles_options *")
    options.size = ffi.sizeof("puzzles_options")
    options.notation = _code(_notation_of(known_moves, notation))
    options.flags = lib.PUZZLES_FLAG_REPEATS * bool(repeats) | lib.PUZZLES_FLAG_DRAGS * bool(drags)
    known = spelling = ffi.NULL
    if known_moves is not None:
        known = ffi.new("char[]", _moves(known_moves))
    if wildcard is not None:
        if not isinstance(wildcard, str):
            message = f"wildcard is {wildcard!r}; expected a string, such as '?'"
            raise PuzzleError(message, lib.PUZZLES_ERROR_ARGUMENT)
        spelling = ffi.new("char[]", text(wildcard, lib.PUZZLES_ERROR_ARGUMENT))
    options.known_moves, options.wildcard = known, spelling
    return options, (known, spelling)


def _notation_of(moves: Moves | None, notation: Notation) -> Notation:
    return moves.notation if isinstance(moves, Solution) else notation


def _code(notation: str) -> int:
    if notation not in _NOTATIONS:
        message = f"notation is {notation!r}; expected one of {', '.join(map(repr, _NOTATIONS))}"
        raise PuzzleError(message, lib.PUZZLES_ERROR_ARGUMENT)
    return _NOTATIONS[notation]


def _board(board: Board) -> bytes:
    return text(board, lib.PUZZLES_ERROR_BOARD)


def _target(target: Board | None) -> object:
    return ffi.NULL if target is None else text(target, lib.PUZZLES_ERROR_TARGET)


def _moves(moves: Moves) -> bytes:
    return text(moves.moves if isinstance(moves, Solution) else moves, lib.PUZZLES_ERROR_MOVES)
