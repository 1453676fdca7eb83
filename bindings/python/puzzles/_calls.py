"""Converts Python's values to the C interface's, and C's error codes to exceptions."""

import json
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from ._native import ffi, lib

__all__ = ["ffi", "lib"]

Board: TypeAlias = str | bytes | Sequence[str | int | Sequence[str | int]]


class PuzzleError(ValueError):
    """Bad input, or a search that found nothing or was stopped before it had an answer.

    `code` is the C interface's code. `line` and `column` give the place at fault, from 1, or are
    None.
    """

    def __init__(
        self, message: str, code: int, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message, code, line, column)
        self.code = code
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return str(self.args[0])


def version() -> tuple[int, int, int]:
    """The library's major, minor and patch version."""
    number = lib.puzzles_version()
    return number // 1_000_000, number // 1000 % 1000, number % 1000


def call(function: Callable[..., Any], *arguments: object, strict: bool = False) -> Any:
    """The function's result, or None if there is no answer and `strict` is not set."""
    error = ffi.new("puzzles_error *")
    result = function(*arguments, error)
    if error.code == lib.PUZZLES_OK:
        return result
    if error.code in (lib.PUZZLES_IMPOSSIBLE, lib.PUZZLES_NOT_SOLVED) and not strict:
        return None
    message = ffi.string(error.message).decode()
    if error.code == lib.PUZZLES_ERROR_MEMORY:
        raise MemoryError(message)
    if error.code == lib.PUZZLES_ERROR_INTERNAL:
        raise RuntimeError(message)
    raise PuzzleError(message, error.code, error.line or None, error.column or None)


def call_for_string(function: Callable[..., Any], *arguments: object) -> str:
    with ffi.gc(call(function, *arguments), lib.puzzles_string_free) as string:
        return str(ffi.string(string), "utf-8")


def unsigned(name: str, value: int, bits: int = 32) -> int:
    if not 0 <= operator.index(value) < 1 << bits:
        message = f"{name} is {value}; expected 0 to {(1 << bits) - 1}"
        raise PuzzleError(message, lib.PUZZLES_ERROR_ARGUMENT)
    return value


def text(value: Board, code: int) -> bytes:
    """A board or a list of moves as C takes it. A NUL in it raises an error with `code`."""
    if not isinstance(value, str | bytes | bytearray):
        value = _rows_as_text(list(value))
    data = value.encode(errors="surrogatepass") if isinstance(value, str) else bytes(value)
    if b"\0" in data:
        lines = re.split(r"\r\n?|\n", data[: data.index(0)].decode("utf-8-sig", "replace"))
        line, column = len(lines), len(lines[-1]) + 1
        message = f"line {line}, column {column}: the text holds a NUL byte; expected UTF-8 text"
        raise PuzzleError(message, code, line, column)
    return data


def _rows_as_text(rows: list[Any]) -> str:
    """Writes the rows as lines of text if that is safe, and else as a list literal.

    Lines are the fastest to read, and give an error its column in the row. A list is needed if
    lines would lose where a row starts or ends, or if the items may be the single cells of a square
    board. The C++ and JavaScript wrappers choose by the same rule.
    """
    if len(rows) > 1 and all(map(_is_line, rows)) and not _may_be_cells(rows):
        return "\n".join(rows)
    items = (json.dumps(row, ensure_ascii=False, default=_plain) for row in rows)
    return "[" + ",\n".join(items) + "]"


def _is_line(row: object) -> bool:
    """Whether the row is one line, not empty, with no space or tab at either end."""
    if not isinstance(row, str):
        return False
    return row != "" and row == row.strip(" \t") and "\n" not in row and "\r" not in row


def _may_be_cells(rows: list[str]) -> bool:
    are_cells = all(_may_be_character(row) or not row.strip("0123456789.") for row in rows)
    return are_cells and any(map(_may_be_character, rows))


def _may_be_character(row: str) -> bool:
    """Whether the row could be one character: any number of code points, at most one in ASCII."""
    return len(row.encode("ascii", "ignore")) < 2


def _plain(value: Any) -> list[object] | int:
    """Lets ranges, arrays and their integers stand for lists and ints."""
    if isinstance(value, bytes | bytearray):
        return list(value.decode())
    return list(value) if isinstance(value, Iterable) else operator.index(value)
