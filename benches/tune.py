"""Fits some of the solver's constants to rows of the benchmark, by an evolution strategy.

    pip install cma
    python benches/tune.py src/loopover/methods/routing/parameters.rs REGIONS_IN_SHIFTS \\
        --rows 14x14,quadrants,boards=1 20x20,disc=70,boards=1

It builds a scratch copy of the crate in which every number in those constants is read from the
environment, so the library itself has no hook for it. Each generation gets fresh seeds, from
1,000,000. The constants are printed as they stand after each, ready to paste. Their types must be
`Copy`. Each number is scaled, so it keeps its sign, and a 0 stays 0.
"""

import argparse
import math
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import cma

ROOT = Path(__file__).resolve().parent.parent
FIRST_SEED = 1_000_000
NUMBER = re.compile(r"(?<![\w.])-?\d[\d_]*\b")

READER = """
fn tuned<T: std::str::FromStr>(index: usize) -> T {
    std::env::var("TUNED").unwrap().split(' ').nth(index).unwrap().parse().ok().unwrap()
}
"""


def definition(name: str, source: str) -> re.Match[str]:
    found = re.search(rf"const {name}: (.+?) =\s(.+?);\n", source, re.DOTALL)
    if not found:
        raise SystemExit(f"there is no constant {name}")
    return found


def with_numbers(text: str, numbers: list[str]) -> str:
    """Uses up one of the numbers for each in the text."""
    return NUMBER.sub(lambda _: numbers.pop(0), text)


def build(folder: Path, file: Path, names: list[str], count: int) -> str:
    """Gives the path of a benchmark that reads the constants as it runs."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", "target", "node_modules"))
    source = (ROOT / file).read_text()
    readers = [f"tuned({index})" for index in range(count)]
    for name in names:
        whole, kind, value = definition(name, source).group(0, 1, 2)
        value = f"std::sync::LazyLock::new(|| {with_numbers(value, readers)})"
        source = re.sub(rf"\b{name}\b", f"(*{name})", source.replace(whole, "@definition@"))
        lazy = f"static {name}: std::sync::LazyLock<{kind}> = {value};\n"
        source = source.replace("@definition@", lazy)
    (folder / file).write_text(source + READER)
    command = ["cargo", "bench", "--no-run", "--no-default-features", "--bench", "loopover"]
    command += ["--config", "profile.bench.lto=false", "--config", "profile.bench.codegen-units=8"]
    log = subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, text=True, check=False).stderr
    program = re.search(r"Executable .*\((.+)\)", log)
    if not program:
        raise SystemExit(log)
    return str(folder / program[1])


def score(program: str, rows: list[str], seed: int, numbers: list[str]) -> float:
    """The mean logarithm of the rows' mean moves. Numbers that break the solver score worst."""
    total = 0.0
    for row in rows:
        command = [program, "--row", f"{row},seed={seed}"]
        settings = os.environ | {"TUNED": " ".join(numbers)}
        run = subprocess.run(command, env=settings, capture_output=True, text=True, check=False)
        total += math.log(float(run.stdout.split("|")[5])) if run.returncode == 0 else 100.0
    return total / len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="a source file, from the crate's root")
    parser.add_argument("names", nargs="+", help="constants that only this file uses")
    parser.add_argument("--rows", nargs="+", required=True, help="as the benchmark takes them")
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--spread", type=float, default=0.2, help="as a part of each number")
    given = parser.parse_args()

    source = (ROOT / given.file).read_text()
    values = [definition(name, source)[2] for name in given.names]
    first = [int(number) for value in values for number in NUMBER.findall(value)]

    def numbers(point: list[float]) -> list[str]:
        return [str(round(n * math.exp(x))) for n, x in zip(first, point, strict=True)]

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        program = build(Path(scratch) / "crate", given.file, given.names, len(first))
        settings = {"seed": 1, "verbose": -9}
        strategy = cma.CMAEvolutionStrategy([0.0] * len(first), given.spread, settings)
        for generation in range(given.generations):
            points = strategy.ask()
            measure = partial(score, program, given.rows, FIRST_SEED + 1000 * generation)
            unchanged, *scores = pool.map(measure, map(numbers, [[0.0] * len(first), *points]))
            strategy.tell(points, scores)
            median = math.exp(sorted(scores)[len(scores) // 2] - unchanged)
            print(f"Generation {generation + 1}: the median try takes {median:.3f} times the moves")
            fitted = numbers(strategy.mean)
            for name, value in zip(given.names, values, strict=True):
                print(f"    {name} = {with_numbers(value, fitted)}", flush=True)


if __name__ == "__main__":
    main()
