"""The block entry, under each compiler, against a general minimum cut."""

import json
import random
from pathlib import Path

import networkx
import pytest

ROOT = Path(__file__).parents[2]
ARGUMENTS = []
DRIVER = "block_driver.cpp"
UNCUTTABLE = 100


def min_cut(rows):
    """Every cell is a node here, and every roll an edge."""
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    cost = {".": 1, "H": 0, "b": UNCUTTABLE, "$": UNCUTTABLE}
    graph = networkx.DiGraph()
    for (r, c), cell in cells.items():
        graph.add_edge("goal" if cell == "$" else (r, c, "in"), (r, c, "out"), capacity=cost[cell])
        if cell == "b":
            graph.add_edge("starts", (r, c, "out"), capacity=UNCUTTABLE)
        for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            near, far, end = [(r + n * down, c + n * right) for n in (1, 2, 3)]
            if end in cells:
                entry = "goal" if cells[end] == "$" else (*end, "in")
                graph.add_edge((r, c, "out"), entry, capacity=cost[cells[near]] + cost[cells[far]])
    flow = networkx.maximum_flow_value(graph, "starts", "goal")
    return -1 if flow >= UNCUTTABLE else flow


def random_board(seed):
    dice, side = random.Random(seed), 3 + seed % 48
    weights = [1, dice.choice([0, 0.1, 0.3, 0.5]), dice.choice([0.01, 0.03, 0.1, 0.3])]
    cells = dice.choices(".Hb", weights, k=side * side)
    goal, start = dice.sample(range(side * side), 2)
    cells[goal], cells[start] = "$", "b"
    return ["".join(cells[at : at + side]) for at in range(0, side * side, side)]


@pytest.fixture(scope="module")
def cases():
    known = map(json.loads, (ROOT / "tests/cases/block.jsonl").read_text().splitlines())
    seeded = [(rows, min_cut(rows)) for rows in map(random_board, range(240))]
    return [(case["board"].split("\n"), case["holes"]) for case in known] + seeded


def test_the_file_is_small_enough(bundle):
    assert bundle.stat().st_size <= 50_000


def test_answers(judge, cases):
    for rows, expected in cases:
        assert judge("\n".join([str(len(rows)), *rows])) == [str(expected)], rows
