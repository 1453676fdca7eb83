"""Loopover's moves and notations, with no board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, TypeAlias, overload

from ._calls import PuzzleError, call_for_string, lib, text

Notation: TypeAlias = Literal["lrud", "row-column", "lrud-from-1", "programmer"]

_NOTATIONS: Final[dict[str, int]] = {
    "lrud": lib.PUZZLES_NOTATION_LRUD,
    "row-column": lib.PUZZLES_NOTATION_ROW_COLUMN,
    "lrud-from-1": lib.PUZZLES_NOTATION_LRUD_FROM_1,
    "programmer": lib.PUZZLES_NOTATION_PROGRAMMER,
}


@dataclass(frozen=True)
class Solution:
    """Moves such as "L0", or drags such as "L0x3", with one entry for each move.

    If `lower_bound` equals their number, they are proven the fewest. A function that takes a
    solution reads its moves in the solution's own `notation`.
    """

    moves: list[str]
    lower_bound: int
    stopped: bool
    notation: Notation = "lrud"


Moves: TypeAlias = str | Sequence[str] | Solution


def format_moves(
    moves: Moves, notation: Notation = "lrud", *, written_in: Notation = "lrud"
) -> str:
    """Moves such as ["L0", "L0"] or "L0 L0" as one string, which is "-2R0" in "row-column"."""
    codes = code_of(notation_of(moves, written_in)), code_of(notation)
    return call_for_string(lib.puzzles_moves_convert, moves_text(moves), *codes)


# A string is a sequence of strings too, but the first overload that fits is the one that applies.
@overload
def invert(moves: str, *, notation: Notation = "lrud") -> str: ...  # type: ignore[overload-overlap]
@overload
def invert(moves: Sequence[str] | Solution, *, notation: Notation = "lrud") -> list[str]: ...
def invert(moves: Moves, *, notation: Notation = "lrud") -> str | list[str]:
    """The moves that undo `moves`, in the `notation`: a string for a string, and else a list."""
    written_in = notation_of(moves, notation)
    undone = call_for_string(lib.puzzles_moves_invert, moves_text(moves), code_of(written_in))
    return undone if isinstance(moves, str) else rewritten(undone.split(), written_in, notation)


def solution_of(found: Any, notation: Notation) -> Solution:
    return Solution(words_of(found, notation), found.lower_bound, bool(found.stopped), notation)


def words_of(found: Any, notation: Notation) -> list[str]:
    """One string for each move of a C `puzzles_moves`."""
    words = call_for_string(lib.puzzles_moves_text, found, code_of("lrud")).split()
    return rewritten(words, "lrud", notation)


def rewritten(words: list[str], written_in: Notation, notation: Notation) -> list[str]:
    """Converts moves that the library wrote, one word each, to another notation, one for one.

    Each distinct word is converted once, so there are no equal neighbours to be merged.
    """
    if notation == written_in:
        return words
    distinct = list(dict.fromkeys(words))
    converted = format_moves(" ".join(distinct), notation, written_in=written_in).split()
    spellings = dict(zip(distinct, converted, strict=True))
    return [spellings[word] for word in words]


def notation_of(moves: Moves | None, notation: Notation) -> Notation:
    return moves.notation if isinstance(moves, Solution) else notation


def code_of(notation: str) -> int:
    if notation not in _NOTATIONS:
        message = f"notation is {notation!r}; expected one of {', '.join(map(repr, _NOTATIONS))}"
        raise PuzzleError(message, lib.PUZZLES_ERROR_ARGUMENT)
    return _NOTATIONS[notation]


def moves_text(moves: Moves) -> bytes:
    return text(moves.moves if isinstance(moves, Solution) else moves, lib.PUZZLES_ERROR_MOVES)
