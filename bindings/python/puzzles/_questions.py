"""Every shortest solution of a Loopover board, and the review of a game."""

from dataclasses import dataclass
from typing import Any

from ._calls import Board, call_for_string, lib, unsigned
from ._loopover import EFFORT_DEFAULT
from ._moves import (
    Moves,
    Notation,
    Solution,
    code_of,
    moves_text,
    notation_of,
    rewritten,
    solution_of,
    words_of,
)
from ._search import SIZE_BITS, Limits, Progress, board_text, new_options, search, target_text


@dataclass(frozen=True)
class Solutions:
    """A board's shortest solutions: their `length`, their `count`, and some of them as text.

    Two solutions count as one if they differ only in the order of neighbouring parallel moves, or
    in which way a line goes half way round. `first_moves` has every single move that leaves the
    board one move nearer to the target.
    """

    length: int
    count: int
    first_moves: list[str]
    solutions: list[str]


@dataclass(frozen=True)
class Position:
    """One board of a game: the `best` length found from here, and that solution's `next` move.

    The move that led here was certainly wasted if this position's `lower_bound` is at least the
    previous position's `best`.
    """

    best: int
    lower_bound: int
    next: str | None


@dataclass(frozen=True)
class Review:
    """The `positions` at the start and after each move, and the best `solution` from the start."""

    positions: list[Position]
    solution: Solution
    stopped: bool


def all_shortest(
    board: Board,
    target: Board | None = None,
    *,
    most: int = 10,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Progress | None = None,
    known_moves: Moves | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
    drags: bool = False,
    wildcard: str | None = None,
) -> Solutions | None:
    """Counts the shortest solutions, and lists up to `most` of them. None if there are none.

    The options are those of `solve`. Raises a `PuzzleError` with the `code` -11 (PUZZLES_STOPPED)
    if the time limit or `progress` ends the search.
    """
    options, _texts = new_options(notation, repeats, drags, known_moves, wildcard)
    texts = board_text(board), target_text(target)
    arguments = *texts, unsigned("most", most, SIZE_BITS)
    limits = Limits(EFFORT_DEFAULT, time_limit, threads, progress)
    found = search(
        lib.puzzles_loopover_all_shortest, arguments, lib.puzzles_solutions_free, options, limits
    )
    if found is None:
        return None
    with found:
        solutions = [
            call_for_string(lib.puzzles_moves_text, found.solutions[at], code_of(notation))
            for at in range(found.listed)
        ]
        first_moves = words_of(found.first_moves, notation)
        return Solutions(found.length, found.count, first_moves, solutions)


def review(
    board: Board,
    moves: Moves,
    *,
    target: Board | None = None,
    effort: int = EFFORT_DEFAULT,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Progress | None = None,
    notation: Notation = "lrud",
    repeats: bool = False,
    drags: bool = False,
    wildcard: str | None = None,
) -> Review | None:
    """What is known of each position of a game, or None if the board is unsolvable.

    The moves need not solve the board. In shifts, "L0x3" is three moves, and with `drags` each word
    is one. Each option is as for `solve`, but the time limit is for the whole game, and
    `progress` gets the first board's best length and lower bound. A review that is stopped still
    has every position.
    """
    code_of(notation)  # Refuses a bad notation before the search, not after.
    options, _texts = new_options(notation_of(moves, notation), repeats, drags, None, wildcard)
    texts = board_text(board), target_text(target), moves_text(moves)
    limits = Limits(effort, time_limit, threads, progress)
    found = search(lib.puzzles_loopover_review, texts, lib.puzzles_review_free, options, limits)
    if found is None:
        return None
    with found:
        entries = [found.positions[at] for at in range(found.count)]
        # A solved position has no next move. The others' are converted in one call.
        lrud_moves = [_next_move(entry) for entry in entries if entry.best]
        next_moves = iter(rewritten(lrud_moves, "lrud", notation))
        positions = [
            Position(entry.best, entry.lower_bound, next(next_moves) if entry.best else None)
            for entry in entries
        ]
        return Review(positions, solution_of(found.solution, notation), bool(found.stopped))


def _next_move(position: Any) -> str:
    count = f"x{position.next_amount}" if position.next_amount > 1 else ""
    return f"{chr(position.next.direction)}{position.next.index}{count}"
