"""Builds the one-file entries as judges do."""

import resource
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def judges_limits():
    resource.setrlimit(resource.RLIMIT_AS, (256_000_000, 256_000_000))
    resource.setrlimit(resource.RLIMIT_CPU, (2, 2))


@pytest.fixture(scope="module")
def bundle(request, tmp_path_factory):
    """The file that `judge/bundle` writes, given the test module's ARGUMENTS."""
    path = tmp_path_factory.mktemp("judge") / "bundle.cpp"
    command = [HERE.parents[1] / "judge/bundle", *request.module.ARGUMENTS]
    path.write_bytes(subprocess.check_output(command, cwd=path.parent))
    return path


@pytest.fixture(
    scope="module",
    params=[
        f"{compiler} {flags}"
        for compiler in ("g++", "clang++")
        for flags in ("-O2", "-O0 -g -static -Wall -Wextra -Werror")
    ],
)
def judge(request, bundle):
    """Runs the test module's DRIVER on a text, and gives the words that it prints."""
    driver = shutil.copy(HERE / request.module.DRIVER, bundle.parent)
    subprocess.run([*request.param.split(), "-std=c++17", driver], cwd=bundle.parent, check=True)

    def run(text, *arguments):
        command = [bundle.parent / "a.out", *map(str, arguments)]
        return (
            subprocess.check_output(command, input=text.encode(), preexec_fn=judges_limits)
            .decode()
            .split()
        )

    return run
