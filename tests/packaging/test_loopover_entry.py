"""The Loopover entry, under each compiler, against the plain rules."""

import itertools
import random
import string

ARGUMENTS = ["loopover"]
DRIVER = "loopover_driver.cpp"
LETTERS = string.ascii_uppercase + string.ascii_lowercase
TILES = LETTERS + string.digits + string.punctuation


def played(tiles, columns, moves):
    tiles = list(tiles)
    for move in moves:
        line = int(move[1:])
        cells = (
            slice(line * columns, (line + 1) * columns)
            if move[0] in "LR"
            else slice(line, None, columns)
        )
        cut = 1 if move[0] in "LU" else -1
        tiles[cells] = tiles[cells][cut:] + tiles[cells][:cut]
    return "".join(tiles)


def lines(tiles, columns):
    return "".join(tiles[at : at + columns] + "\n" for at in range(0, len(tiles), columns))


def test_the_file_is_small_enough(bundle):
    assert bundle.stat().st_size <= 65_000


def test_every_shape(judge):
    dice = random.Random(1)
    for rows, columns, _ in itertools.product(range(2, 10), range(2, 10), range(3)):
        solved = TILES[: rows * columns]
        drawn = "".join(dice.sample(solved, len(solved)))
        # Of these two, one is odd.
        for mixed in (drawn, drawn[1] + drawn[0] + drawn[2:]):
            swaps = sum(a > b for a, b in itertools.combinations(map(solved.index, mixed), 2))
            answers = [judge(lines(mixed + solved, columns), rows)]
            if len(solved) <= len(LETTERS):
                answers.append(judge(lines(mixed, columns)))
            for moves in answers:
                if rows * columns * swaps % 2 == 1:
                    assert moves == ["none"]
                else:
                    assert played(mixed, columns, moves) == solved


def test_the_challenges_example(judge):
    assert judge("DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY") == ["L0", "L0"]
    assert judge("ab\r\ncd\r\n") == []


def test_other_text_is_refused(judge):
    for text in [
        "",
        "ABCD",
        "AB/CD",
        "AB\nC",
        "AB\nCA",
        "AB\nCE",
        "A B\nC D",
        "12\n34",
        "A\nB",
        "AB\n" * 40,
    ]:
        assert judge(text) == ["invalid"], text
    for text in ["AB CD AB CE", "AA BC AA BC", "AB CD ABC D", "AB CD AB"]:
        assert judge(text, 2) == ["invalid"], text
