"""Draws the plots of docs/performance.md. It needs matplotlib.

The peers come from the table on that page. The rest comes from standard input, which is the output
of `cargo bench --bench loopover -- small large efforts sides shifts`.
"""

import math
import sys
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter, StrMethodFormatter

DOCS = Path(__file__).parents[1] / "docs"


class Result(NamedTuple):
    side: int
    # An effort, or a peer's name.
    solver: str
    is_ours: bool
    moves: float
    milliseconds: float


def table_rows(text: str) -> list[dict[str, str]]:
    """Every row of every table of moves, by the names of its columns."""
    found = []
    for block in text.split("\n\n"):
        table = [[cell.strip() for cell in line.split("|")] for line in block.splitlines()]
        if table and "Mean moves" in table[0]:
            found += [dict(zip(table[0], cells, strict=True)) for cells in table[2:]]
    return found


def results(measured: list[dict[str, str]]) -> list[Result]:
    """The first row for each solver on each size of random square board."""
    found: dict[tuple[str, str], Result] = {}
    peers = [row for row in table_rows((DOCS / "performance.md").read_text()) if "Solver" in row]
    for row in measured + peers:
        rows, _, columns = row["Board"].partition("x")
        if rows == columns:
            moves, time = (float(row[key].replace(",", "")) for key in ("Mean moves", "Mean ms"))
            solver = row.get("Effort") or row["Solver"].replace("`", "")
            found.setdefault(
                (rows, solver), Result(int(rows), solver, "Effort" in row, moves, time)
            )
    return list(found.values())


def counting_bound(side: int) -> int:
    """The fewest moves that could reach half of all boards.

    A tidy solution is a series of runs of parallel shifts. If g(x) counts the runs by their length,
    the number of solutions grows by the factor 1 / x a move, where g(x) = 1.
    """
    low, high = 0.0, 1.0
    for _ in range(60):
        x = (low + high) / 2
        line = sum(x ** min(amount, side - amount) for amount in range(side))
        low, high = (x, high) if side * math.log(line) < math.log(2) else (low, x)
    boards = math.lgamma(side * side + 1) - math.log(2) * (1 + side % 2)
    return math.ceil(boards / -math.log(low))


def style(axes: Axes, x_label: str, y_label: str) -> None:
    axes.set(xscale="log", xlabel=x_label, ylabel=y_label)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        axis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.3)
    axes.legend()


def moves_against_time(everything: list[Result]) -> None:
    figure, panels = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    for axes, side in zip(panels, (5, 6), strict=True):
        shown = sorted((r for r in everything if r.side == side), key=lambda r: r.milliseconds)
        for is_ours, look, label in [(True, "o-", "libpuzzles, by effort"), (False, "s", "peers")]:
            points = [(r.milliseconds, r.moves) for r in shown if r.is_ours == is_ours]
            axes.plot(*zip(*points, strict=True), look, label=label)
        for r in shown:
            name, place = r.solver.split()[-1], (r.milliseconds, r.moves)
            axes.annotate(name, place, (0, 7), textcoords="offset points", ha="center", fontsize=8)
        axes.set_title(f"{side}x{side}")
        axes.margins(0.1)
        style(axes, "milliseconds a board", "mean moves")
    figure.savefig(DOCS / "moves-against-time.png", dpi=90)


def moves_against_side(everything: list[Result]) -> None:
    figure, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
    best_peers = {r.side: r for r in sorted(everything, key=lambda r: -r.moves) if not r.is_ours}
    for label, look, shown in [
        ("best peer", "s-", list(best_peers.values())),
        ("libpuzzles, effort 1", "^-", [r for r in everything if r.solver == "1"]),
        ("libpuzzles, default effort", "o-", [r for r in everything if r.solver == "5"]),
    ]:
        points = sorted((r.side, r.moves / r.side**2) for r in shown)
        axes.plot(*zip(*points, strict=True), look, label=label)
    sides = sorted({r.side for r in everything})
    axes.plot(
        sides, [counting_bound(side) / side**2 for side in sides], "k--", label="counting bound"
    )
    axes.set_yscale("log", base=2)
    style(axes, "side", "mean moves a tile")
    figure.savefig(DOCS / "moves-against-side.png", dpi=90)


def every_side(measured: list[dict[str, str]]) -> None:
    figure, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
    moves = {row["Board"]: float(row["Mean moves"]) for row in measured}
    sides = range(2, 33)
    for rows in (None, 8, 4, 2):
        per_tile = [moves[f"{rows or side}x{side}"] / (rows or side) / side for side in sides]
        axes.plot(sides, per_tile, ".-", label=f"{rows} rows" if rows else "square")
    in_drags = [moves[f"{side}x{side}, in-drags"] / side**2 for side in sides]
    axes.plot(sides, in_drags, "k.-", label="square, in drags")
    style(axes, "columns", "mean moves a tile")
    axes.set_xscale("linear")
    figure.savefig(DOCS / "every-side.png", dpi=90)


def moves_against_shifts(measured: list[dict[str, str]]) -> None:
    figure, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
    scrambled = [row for row in measured if row["Known"]]
    for shape in dict.fromkeys(row["Board"].split(",")[0] for row in scrambled):
        shown = [row for row in scrambled if row["Board"].startswith(shape)]
        points = [(float(row["Known"]), float(row["Mean moves"])) for row in shown]
        axes.plot(*zip(*points, strict=True), "o-", label=shape)
    axes.axline((10, 10), (100, 100), color="k", linestyle="--", label="as many as made it")
    axes.set_yscale("log")
    style(axes, "scrambling shifts", "mean moves")
    figure.savefig(DOCS / "moves-against-shifts.png", dpi=90)


if __name__ == "__main__":
    measured = table_rows(sys.stdin.read())
    moves_against_time(results(measured))
    moves_against_side(results(measured))
    every_side(measured)
    moves_against_shifts(measured)
