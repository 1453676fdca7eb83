"""The options of Loopover's calls, and running a search under a callback."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

from ._calls import Board, PuzzleError, call, ffi, lib, text, unsigned
from ._moves import Moves, Notation, code_of, moves_text, notation_of

SIZE_BITS: Final[int] = 8 * ffi.sizeof("size_t")
_MAX_TIME_LIMIT_MS: Final = 2**32 - 1

Progress: TypeAlias = Callable[[int, int], object]


@dataclass(frozen=True)
class Limits:
    """What steers and ends a search."""

    effort: int
    time_limit: float | None
    threads: int
    progress: Progress | None


def search(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    free: Any,
    options: Any,
    limits: Limits,
) -> Any:
    """Calls the C `function` with `arguments` and then `options`, to which `limits` are added.

    Gives None if there is no answer, and else a result that calls `free` when it is released.
    """
    raised: list[BaseException] = []
    progress = limits.progress

    def report(_data: object, best: int, lower_bound: int) -> bool:
        return progress is not None and bool(progress(best, lower_bound))

    # Python handles Ctrl-C only while Python code runs, so a callback is set even without
    # `progress`. cffi would swallow an exception from the callback, so `onerror` keeps it.
    try:
        callback = ffi.callback(
            "puzzles_progress_fn",
            report,
            error=1,
            onerror=lambda _, error, __: raised.append(error),
        )
    except (MemoryError, SystemError):
        # This system forbids the writable, executable memory that a cffi callback needs.
        if progress is not None:
            raise
        callback = ffi.NULL
    options.effort = unsigned("effort", limits.effort)
    options.threads = unsigned("threads", limits.threads)
    options.progress = callback
    if limits.time_limit is not None:
        options.flags |= lib.PUZZLES_FLAG_TIME_LIMIT
        milliseconds = max(limits.time_limit * 1000, 0)
        options.time_limit_ms = math.ceil(min(milliseconds, _MAX_TIME_LIMIT_MS))
    try:
        found = call(function, *arguments, options)
    except PuzzleError:
        if raised:
            raise raised[0] from None
        raise
    if raised:
        free(ffi.NULL if found is None else found)
        raise raised[0]
    return None if found is None else ffi.gc(found, free)


def new_options(
    notation: Notation,
    repeats: bool,
    drags: bool = False,
    known_moves: Moves | None = None,
    wildcard: str | None = None,
) -> tuple[Any, object]:
    """The options, and the texts that they point to, which the caller must keep alive."""
    code_of(notation)  # Refuses a bad notation before the search, not after.
    options = ffi.new("puzzles_options *")
    options.size = ffi.sizeof("puzzles_options")
    options.notation = code_of(notation_of(known_moves, notation))
    options.flags = lib.PUZZLES_FLAG_REPEATS * bool(repeats) | lib.PUZZLES_FLAG_DRAGS * bool(drags)
    known = spelling = ffi.NULL
    if known_moves is not None:
        known = ffi.new("char[]", moves_text(known_moves))
    if wildcard is not None:
        if not isinstance(wildcard, str):
            message = f"wildcard is {wildcard!r}; expected a string, such as '?'"
            raise PuzzleError(message, lib.PUZZLES_ERROR_ARGUMENT)
        spelling = ffi.new("char[]", text(wildcard, lib.PUZZLES_ERROR_ARGUMENT))
    options.known_moves, options.wildcard = known, spelling
    return options, (known, spelling)


def board_text(board: Board) -> bytes:
    return text(board, lib.PUZZLES_ERROR_BOARD)


def target_text(target: Board | None) -> object:
    return ffi.NULL if target is None else text(target, lib.PUZZLES_ERROR_TARGET)
