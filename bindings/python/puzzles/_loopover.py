"""Loopover: the row and column shifts that unscramble a wrap-around grid."""

from dataclasses import dataclass, replace
from typing import Final

from ._calls import Board, call, call_for_string, ffi, lib, text, unsigned
from ._moves import (
    Moves,
    Notation,
    Solution,
    invert,
    moves_text,
    notation_of,
    solution_of,
    words_of,
)
from ._search import SIZE_BITS, Limits, Progress, board_text, new_options, search, target_text

EFFORT_DEFAULT: Final[int] = lib.PUZZLES_EFFORT_DEFAULT
EFFORT_FASTEST: Final[int] = lib.PUZZLES_EFFORT_FASTEST
EFFORT_BEST: Final[int] = lib.PUZZLES_EFFORT_BEST
EFFORT_SHORTEST: Final[int] = lib.PUZZLES_EFFORT_SHORTEST

# This effort takes a few milliseconds a board. The Loopover kata allows 12 seconds for 300.
_KATA_EFFORT: Final = 3


@dataclass(frozen=True)
class Level:
    """A board that is `par` moves from its target.

    `moves` make it from the target, and `solution` undoes them. If the solution's `lower_bound` is
    `par`, the par is proven: no solution is shorter.
    """

    board: str
    par: int
    moves: list[str]
    solution: Solution


def solve(
    board: Board,
    target: Board | None = None,
    *,
    effort: int = EFFORT_DEFAULT,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Progress | None = None,
    known_moves: Moves | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
    drags: bool = False,
    wildcard: str | None = None,
    shorter_than: int | None = None,
    part: int = 0,
    parts: int = 0,
) -> Solution | None:
    """Moves that turn the board into the target (by default, reading order), or None if none do.

    `effort` is 1 to 9 or EFFORT_SHORTEST. `time_limit` is in seconds, and zero or less means that
    the time has already run out. `progress` gets the best length and the lower bound; if it returns
    a true value, the best solution so far is returned. Ctrl-C, or an exception from `progress`,
    ends the search and is raised here.

    `known_moves` solve the board or made it from the target, and the solution is no longer than
    they are. Both are written in the `notation`. With `repeats`, equal tiles are interchangeable,
    and a target is needed. With `drags`, a line moved by any distance is one move. A cell of the
    target that holds the `wildcard`, such as "?", takes any tile.

    `shorter_than` asks only whether some solution has fewer than `shorter_than` moves, and ends the
    search once that is known. The answer is yes if the result has fewer moves, and no if its
    `lower_bound` is at least `shorter_than`. Otherwise the effort or the time ran out, and the
    question is still open.

    `parts` splits the search for `shorter_than`, and only `part`, counted from 1, is searched. The
    call raises a `PuzzleError` with the `code` -10 if the part has no solution that is short
    enough, and -11 if it was stopped. The answer is no only if every part gives -10.
    """
    options, _texts = new_options(notation, repeats, drags, known_moves, wildcard)
    options.part, options.parts = unsigned("part", part), unsigned("parts", parts)
    if shorter_than is not None:
        options.shorter_than = unsigned("shorter_than", shorter_than, SIZE_BITS)
    if shorter_than == 0 and parts == 0:
        # C treats 0 as unset. Send SIZE_MAX, which also stops at the first solution.
        options.shorter_than = 2**SIZE_BITS - 1
    arguments = board_text(board), target_text(target)
    limits = Limits(effort, time_limit, threads, progress)
    found = search(lib.puzzles_loopover_solve, arguments, lib.puzzles_moves_free, options, limits)
    if found is None:
        return None
    with found:
        return solution_of(found, notation)


def level(
    target: Board,
    par: int,
    seed: int,
    *,
    effort: int = EFFORT_DEFAULT,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Progress | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
    drags: bool = False,
) -> Level:
    """A board that takes `par` moves to turn into the target.

    Raises a `PuzzleError` with the `code` -10 (PUZZLES_NOT_FOUND) if the search ends without a
    level, and -11 (PUZZLES_STOPPED) if the time limit or `progress` ends the search. The options
    are those of `solve`, but the arguments of `progress` are a depth that the search has reached,
    which is only a sign of progress, and 0. Store the level, as another version of the library may
    make a different one from the same seed.
    """
    options, _texts = new_options(notation, repeats, drags)
    numbers = unsigned("par", par, SIZE_BITS), unsigned("seed", seed, 64)
    solved = text(target, lib.PUZZLES_ERROR_TARGET)
    arguments = solved, *numbers
    limits = Limits(effort, time_limit, threads, progress)
    found = search(lib.puzzles_loopover_level, arguments, lib.puzzles_moves_free, options, limits)
    with found:
        made = solution_of(found, notation)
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
    options, _texts = new_options(notation_of(moves, notation), repeats)
    return call_for_string(
        lib.puzzles_loopover_apply_with, board_text(board), moves_text(moves), options
    )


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

    Beware that an empty list on a solved board gives 0, which is false: compare with None.
    With `strict`, in place of None a `PuzzleError` names the first misplaced tile.
    """
    texts = board_text(board), target_text(target), moves_text(moves)
    options, _texts = new_options(notation_of(moves, notation), repeats, drags, None, wildcard)
    length: int | None = call(lib.puzzles_loopover_check_with, *texts, options, strict=strict)
    return length


def scramble(rows: int, columns: int, seed: int) -> str:
    """A random solvable board. A seed gives the same board on every machine."""
    sides = unsigned("rows", rows), unsigned("columns", columns)
    return call_for_string(lib.puzzles_loopover_scramble, *sides, unsigned("seed", seed, 64))


def random_moves(
    rows: int, columns: int, count: int, seed: int, *, notation: Notation = "lrud"
) -> list[str]:
    """Exactly `count` random shifts, none of which cancels another.

    A seed always gives the same shifts. Fewer moves may undo them: `level` makes a board of a given
    par.
    """
    sides = unsigned("rows", rows), unsigned("columns", columns)
    numbers = unsigned("count", count, SIZE_BITS), unsigned("seed", seed, 64)
    found = call(lib.puzzles_loopover_random_moves, *sides, *numbers)
    with ffi.gc(found, lib.puzzles_moves_free):
        return words_of(found, notation)
