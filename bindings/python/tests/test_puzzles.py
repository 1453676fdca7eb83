"""Run against an installed package."""

import doctest
import importlib.metadata
import json
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import puzzles
import pytest

ROOT = Path(__file__).parents[3]
NOTATIONS = ["lrud", "row-column", "lrud-from-1", "programmer"]
MIXED = "DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY"


def played(grid, moves):
    """The plain rules, without the library."""
    grid = [list(row) for row in grid]
    for move in moves:
        if move[0] in "UD":
            grid = [list(column) for column in zip(*grid, strict=True)]
        line, cut = grid[int(move[1:])], 1 if move[0] in "LU" else -1
        line[:] = line[cut:] + line[:cut]
        if move[0] in "UD":
            grid = [list(row) for row in zip(*grid, strict=True)]
    return grid


def test_the_package_is_typed_and_has_the_librarys_version():
    assert (Path(puzzles.__file__).parent / "py.typed").exists()
    assert ".".join(map(str, puzzles.version())) == importlib.metadata.version("libpuzzles")


def test_known_block_boards_in_each_form():
    for line in (ROOT / "tests/cases/block.jsonl").read_text().splitlines():
        case = json.loads(line)
        rows = case["board"].split("\n")
        for board in [case["board"], case["board"].encode(), rows, [list(row) for row in rows]]:
            assert puzzles.min_holes(board) == case["holes"]


def test_cells():
    assert puzzles.find_holes(["b..$"]) == [(0, 1), (0, 2)]
    assert puzzles.find_route("b..$")[1].column == 3
    assert puzzles.find_holes("bHH$") == []
    assert puzzles.find_holes("bb.$") is None
    assert puzzles.find_route("bHH$") is None


def test_the_challenge_and_the_kata():
    assert puzzles.loopover(MIXED) == ["L0", "L0"]
    assert puzzles.loopover("AB\nCD") == []
    assert puzzles.loopover("BAC\nDEF\nGHI") is None
    solved = [list('["\\'), list(",aA"), list("α;#"), list("1😀]")]
    mixed = played(solved, ["R0", "U1", "L2", "D0", "R3", "U2"])
    assert played(mixed, puzzles.loopover(mixed, solved)) == solved


@pytest.mark.parametrize(
    "board", [[[1, 0], [2, 3]], (range(2, 0, -1), (3, 4)), [2, 1, 3, 4], list("BACD")]
)
def test_grids_and_flat_lists(board):
    assert puzzles.loopover(board) in (["L0"], ["R0"])


def test_moves():
    assert puzzles.apply(["ABC", "DEF"], ["R0", "U2"]) == "CAF\nDEB"
    assert puzzles.check(MIXED, "-2R0", notation="row-column") == 2
    assert puzzles.check(MIXED, [], target=MIXED) == 0
    assert puzzles.check(MIXED, ["L0"]) is None
    assert puzzles.format_moves(["L0", "L0", "U2"], "row-column") == "-2R0 -1C2"
    assert puzzles.format_moves([]) == ""
    assert puzzles.scramble(3, 3, 1) == "GCA\nFDE\nHBI"


@pytest.mark.parametrize(
    "call, expected",
    [
        (lambda: puzzles.min_holes(["b..$", "..x."]), (-3, 2, 3)),
        (lambda: puzzles.min_holes("b..$\r\nα\0"), (-3, 2, 2)),
        (lambda: puzzles.min_holes("b..$\ud800"), (-3, 1, 5)),
        (lambda: puzzles.loopover(["AB", "", "CD"]), (-3, 2, 2)),
        (lambda: puzzles.loopover(["ABCD"]), (-3, 1, 3)),
        (lambda: puzzles.loopover("AB\nCD", "AB\nCE"), (-4, 2, 2)),
        (lambda: puzzles.apply(MIXED, "L0 1C0"), (-5, 1, 4)),
        (lambda: puzzles.format_moves(["X0"]), (-5, 1, 3)),
        (lambda: puzzles.apply(MIXED, "", notation="chess"), (-2, None, None)),
        (lambda: puzzles.solve(MIXED, effort=10), (-2, None, None)),
        (lambda: puzzles.scramble(-1, 3, 0), (-2, None, None)),
        (lambda: puzzles.scramble(5000, 3, 0), (-6, None, None)),
    ],
)
def test_bad_input(call, expected):
    with pytest.raises(ValueError) as caught:
        call()
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, puzzles.PuzzleError)
    assert (error.code, error.line, error.column) == expected
    assert "expected" in str(error) or "limit" in str(error) or "UTF-8" in str(error)


def test_a_search_can_be_ended():
    board, endless = puzzles.scramble(6, 6, 1), puzzles.EFFORT_SHORTEST
    for limit in (0, 0.05):
        solution = puzzles.solve(board, effort=endless, time_limit=limit, threads=2)
        assert solution.stopped and puzzles.check(board, solution.moves) > solution.lower_bound
    assert len(puzzles.solve(board, effort=endless, progress=lambda best, _: best < 60).moves) < 60
    with pytest.raises(ZeroDivisionError):
        puzzles.solve(board, effort=endless, progress=lambda *_: 1 / 0)


def test_ctrl_c_stops_a_long_search():
    script = """
import os, puzzles, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
puzzles.solve(puzzles.scramble(6, 6, 1), effort=puzzles.EFFORT_SHORTEST)
"""
    result = subprocess.run(
        [sys.executable, "-c", script], check=False, capture_output=True, timeout=120
    )
    assert result.returncode == -signal.SIGINT
    assert b"KeyboardInterrupt" in result.stderr


@pytest.mark.parametrize("page", ["languages.md", "loopover.md"])
def test_the_manuals_examples(page):
    results = doctest.testfile(str(ROOT / "docs" / page), module_relative=False)
    assert results.attempted > 0 and results.failed == 0


def test_a_level_is_solved_in_no_more_than_its_known_moves():
    moves = puzzles.random_moves(5, 5, 30, 1)
    solved = puzzles.apply(MIXED, "L0 L0")
    level = played(solved.split(), moves)
    assert len(moves) == 30
    for notation in ("lrud", "row-column"):
        known = puzzles.format_moves(moves, notation)
        hints = puzzles.solve(level, effort=1, known_moves=known, notation=notation).moves
        assert len(hints) <= 30
        hints = puzzles.format_moves(hints, written_in=notation).split()
        assert played(level, hints) == played(solved.split(), [])
    with pytest.raises(puzzles.PuzzleError, match="known moves"):
        puzzles.solve(level, known_moves=[])
    with pytest.raises(puzzles.PuzzleError, match="count is -1"):
        puzzles.random_moves(5, 5, -1, 1)


def test_tiles_may_repeat():
    moves = puzzles.solve("ABA/BAB", "AAA/BBB", repeats=True).moves
    assert puzzles.apply("ABA/BAB", moves, repeats=True) == "AAA\nBBB"
    assert puzzles.check("ABA/BAB", moves, target="AAA/BBB", repeats=True) == 1


def test_a_strict_check_names_the_misplaced_tile():
    assert puzzles.check("AB/CD", "", strict=True) == 0
    with pytest.raises(puzzles.PuzzleError, match="tile 'B'"):
        puzzles.check("AB/CD", "L0", strict=True)


def test_format_moves_takes_its_own_result():
    assert puzzles.format_moves("L0 L0", "row-column") == "-2R0"
    assert puzzles.format_moves("") == ""


def test_solving_needs_no_writable_code(monkeypatch):
    class Hardened:
        def __getattr__(self, name):
            return getattr(puzzles._calls.ffi, name)

        def callback(self, *_, **__):
            raise MemoryError("Cannot allocate write+execute memory for ffi.callback()")

    monkeypatch.setattr(puzzles._search, "ffi", Hardened())
    assert puzzles.solve(MIXED).moves == ["L0", "L0"]
    assert puzzles.solve(puzzles.scramble(7, 7, 1), effort=1, time_limit=0).stopped
    with pytest.raises(MemoryError):
        puzzles.solve(MIXED, progress=print)


def test_the_judges_function_takes_an_effort():
    board = puzzles.scramble(5, 5, 1)
    assert puzzles.loopover(board, effort=1) == puzzles.solve(board, effort=1).moves
    assert puzzles.loopover(board) == puzzles.solve(board, effort=3).moves


def test_a_time_limit_that_has_run_out_gives_the_first_solution():
    board = puzzles.scramble(7, 7, 1)
    first = puzzles.solve(board, effort=1)
    for effort in (1, puzzles.EFFORT_SHORTEST):
        for limit in (0, -1):
            late = puzzles.solve(board, effort=effort, time_limit=limit)
            assert late.stopped and late.moves == first.moves
    assert not puzzles.solve(MIXED, time_limit=0).stopped


def test_whatever_takes_moves_takes_a_solution():
    solution = puzzles.solve(MIXED, drags=True)
    assert puzzles.format_moves(solution) == "L0x2"
    assert puzzles.format_moves(solution, "row-column") == "-2R0"
    assert puzzles.invert(solution) == ["R0x2"]
    assert puzzles.invert(solution, notation="row-column") == ["2R0"]
    assert puzzles.invert("L0x3 U1") == "D1 R0x3"
    assert puzzles.format_moves("-3R0 1C2", written_in="row-column") == "L0x3 D2"


def test_a_picture_on_spaces_is_refused():
    with pytest.raises(puzzles.PuzzleError, match="space"):
        puzzles.solve([" #  ", "  # "], ["##  ", "    "], repeats=True)


def test_drags_are_one_string_each_and_read_back():
    solution = puzzles.solve(MIXED, drags=True)
    assert solution == puzzles.Solution(["L0x2"], 1, False)
    assert puzzles.check(MIXED, solution.moves) == 2
    assert puzzles.check(MIXED, solution, drags=True, notation="row-column") == 1
    assert puzzles.format_moves("L0 L0 l0X3 L0x1 L0", "row-column") == "-2R0 -3R0 -1R0 -1R0"
    assert puzzles.format_moves(["u11x70000", "L0x1"]) == "U11x70000 L0"
    for word in ["L0x0", "L0x2147483648", "3L0"]:
        with pytest.raises(puzzles.PuzzleError) as caught:
            puzzles.format_moves(word)
        assert (caught.value.code, caught.value.line) == (-5, 1)


def test_shorter_than_ends_once_it_knows():
    board = puzzles.scramble(5, 5, 1)
    for asked in (0, 12, 40, 999):
        found = puzzles.solve(board, effort=puzzles.EFFORT_SHORTEST, shorter_than=asked)
        assert len(found.moves) < asked if asked > 30 else found.lower_bound >= asked
        assert not found.stopped
    late = [puzzles.solve(board, time_limit=0, effort=1, shorter_than=n) for n in (0, 22, 999)]
    assert [found.stopped for found in late] == [False, True, False]
    with pytest.raises(puzzles.PuzzleError, match="shorter_than"):
        puzzles.solve(board, shorter_than=-1)


def test_a_wildcard_frees_cells():
    assert puzzles.solve("BAC/DEF/GHI", "A??/???/???", wildcard="?").moves == ["L0"]
    assert puzzles.check("BAC/DEF/GHI", "R0x2", target="A??/???/???", wildcard="?") == 2
    with pytest.raises(puzzles.PuzzleError, match="wildcard"):
        puzzles.solve("12/34", "12/00", wildcard=0)


@pytest.mark.parametrize("drags", [False, True])
def test_a_level_takes_its_par(drags):
    target, options = ["RRRR", "GGGG", "BBBB"], {"repeats": True, "drags": drags}
    level = puzzles.level(target, 4, 1, **options)
    assert (level.par, len(level.moves), level.solution.lower_bound) == (4, 4, 4)
    assert puzzles.apply(target, level.moves, repeats=True) == level.board
    assert puzzles.check(level.board, level.solution, target=target, **options) == 4
    assert not isinstance(level, puzzles.Solution)


def test_a_level_that_is_stopped_differs_from_one_that_does_not_exist():
    def fault(**options):
        with pytest.raises(puzzles.PuzzleError) as caught:
            puzzles.level("AB/CD", 5, 1, **options)
        return caught.value.code, str(caught.value)

    assert fault() == (-10, "no level has a par of 5; the greatest par of this target is 4")
    assert fault(time_limit=0)[0] == -11
    assert fault(time_limit=0) == fault(progress=lambda *_: True)


def test_what_a_levels_callback_raises_comes_out():
    with pytest.raises(ZeroDivisionError):
        puzzles.level("AB/CD", 2, 1, progress=lambda *_: 1 / 0)


@pytest.mark.parametrize(
    ("notation", "moves", "undone"),
    [
        ("lrud", ["U1", "U1"], ["D1", "D1"]),
        ("row-column", ["-1C1", "-1C1"], ["1C1", "1C1"]),
        ("lrud-from-1", ["U2", "U2"], ["D2", "D2"]),
        ("programmer", ["1C1", "1C1"], ["-1C1", "-1C1"]),
    ],
)
def test_moves_come_back_in_the_calls_notation_with_one_entry_each(notation, moves, undone):
    board = "AH/CJ/EB/GD/IF"
    assert puzzles.solve(board, notation=notation) == puzzles.Solution(moves, 2, False, notation)
    assert puzzles.check(board, moves, notation=notation) == 2
    assert puzzles.invert(moves, notation=notation) == undone
    for other in NOTATIONS:
        solution = puzzles.solve(board, notation=other)
        assert puzzles.invert(solution, notation=notation) == undone
        assert puzzles.solve(board, known_moves=solution, notation=notation).moves == moves
        assert puzzles.check(board, solution, notation=notation) == 2
        assert puzzles.apply(board, solution, notation=notation) == "AB\nCD\nEF\nGH\nIJ"
        assert puzzles.format_moves(solution, written_in=notation) == "U1 U1"
    with pytest.raises(puzzles.PuzzleError, match="'programmer'"):
        puzzles.solve(board, known_moves=solution, notation="chess", progress=pytest.fail)


@pytest.mark.parametrize("notation", NOTATIONS)
def test_levels_and_random_moves_come_in_the_calls_notation(notation):
    goal = "ABCD\nEFGH"
    level = puzzles.level(goal, 6, 1, notation=notation)
    assert (len(level.moves), len(level.solution.moves), level.solution.notation) == (
        6,
        6,
        notation,
    )
    assert puzzles.apply(goal, level.moves, notation=notation) == level.board
    assert puzzles.apply(level.board, level.solution.moves, notation=notation) == goal
    moves = puzzles.random_moves(5, 5, 200, 1, notation=notation)
    assert puzzles.format_moves(moves, written_in=notation).split() == puzzles.random_moves(
        5, 5, 200, 1
    )


def test_a_list_of_moves_may_hold_comments():
    for moves in (["R0 // first:", "U2"], ["R0 // first:", " U2 // then"]):
        assert puzzles.invert(moves) == ["D2", "L0"]


def test_rows_read_as_in_every_language():
    for line in (ROOT / "tests/cases/rows.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        if "says" in case:
            with pytest.raises(puzzles.PuzzleError, match=case["says"]):
                puzzles.apply(case["rows"], "")
        else:
            assert puzzles.apply(case["rows"], "") == case["board"]


def test_the_manuals_recipes_never_take_a_lack_of_time_for_a_no(monkeypatch):
    recipes = {"puzzles": puzzles}
    for example in doctest.DocTestParser().get_examples((ROOT / "docs/loopover.md").read_text()):
        if example.source.startswith(("def ", "from ")):
            exec(example.source, recipes)  # noqa: S102
    goal = "ABCD/EFGH/IJKL/MNOP"
    level = puzzles.level(goal, 10, 1)
    questions = [
        lambda: recipes["within"](level.board, 10),
        lambda: recipes["within"](level.board, 9),
    ]
    answers = [ask() for ask in questions]

    def with_no_time(call):
        return lambda *arguments, **options: call(*arguments, **options | {"time_limit": 0})

    monkeypatch.setattr(puzzles, "solve", with_no_time(puzzles.solve))
    monkeypatch.setattr(puzzles, "level", with_no_time(puzzles.level))
    undecided = 0
    for ask, answer in zip(questions, answers, strict=True):
        try:
            assert ask() == answer
        except TimeoutError:
            undecided += 1
    assert undecided > 0
    with pytest.raises(puzzles.PuzzleError) as caught:
        recipes["level_up_to"](goal, 10)
    assert caught.value.code == -11


def test_counts_reviews_and_parts():
    found = puzzles.all_shortest("CDAB/EFGH", notation="row-column")
    assert found == puzzles.Solutions(2, 1, ["-1R0", "1R0"], ["2R0"])
    assert puzzles.all_shortest("BAC/DEF/GHI") is puzzles.review("BAC/DEF/GHI", "") is None
    with pytest.raises(puzzles.PuzzleError) as caught:
        puzzles.all_shortest(puzzles.scramble(5, 5, 1), time_limit=0)
    assert caught.value.code == -11

    played = puzzles.solve("CDEAB/FGHIJ", notation="programmer")
    review = puzzles.review("CDEAB/FGHIJ", played, drags=True, notation="lrud-from-1")
    assert [position.next for position in review.positions] == ["R1x2", "R1", None]
    assert review.solution == puzzles.Solution(["R1x2"], 1, False, "lrud-from-1")

    for shorter_than, code in [(2, -10), (0, -2), (None, -2)]:
        with pytest.raises(puzzles.PuzzleError) as caught:
            puzzles.solve("CDAB/EFGH", shorter_than=shorter_than, part=1, parts=3)
        assert caught.value.code == code
