"""Which wheel tag the build backend asks maturin for. Maturin's build and the C library are mocks."""

import platform
import runpy
from pathlib import Path

import maturin
import pytest

BACKEND = Path(__file__).parents[2] / "bindings/python/backend.py"


@pytest.mark.parametrize(
    ("libc", "has_patchelf", "given", "expected"),
    [
        ("glibc", False, "--locked -- -g", "--locked --compatibility -- -g"),
        ("glibc", False, "--compatibility linux", "--compatibility linux"),
        ("musl", False, "--locked", "--locked"),
        # Python names musl only from version 3.14.
        ("", False, "--locked", "--locked"),
        ("musl", True, "--locked", "--locked --compatibility"),
    ],
)
def test_a_portable_tag_is_asked_for_only_where_maturin_can_give_one(
    monkeypatch, tmp_path, libc, has_patchelf, given, expected
):
    if has_patchelf:
        (tmp_path / "patchelf").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platform, "libc_ver", lambda: (libc, ""))
    monkeypatch.setattr(
        maturin, "build_wheel", lambda _, settings, __: " ".join(settings["maturin.build-args"])
    )
    build_wheel = runpy.run_path(str(BACKEND))["build_wheel"]
    assert build_wheel("wheels", {"maturin.build-args": given}) == expected
