"""Maturin's build backend, but its Linux wheels get a portable tag, so that an index takes them."""

import os
import platform
import shutil
from collections.abc import Mapping
from typing import Any

import maturin
from maturin import *


def _can_be_portable() -> bool:
    """Manylinux lets a wheel use the system's libgcc_s. With musl, patchelf must bundle it."""
    return platform.libc_ver()[0] == "glibc" or shutil.which("patchelf") is not None


def build_wheel(  # type: ignore[no-redef, unused-ignore]
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    # Cargo.toml leaves this off, to keep a first build short.
    os.environ.setdefault("CARGO_PROFILE_RELEASE_LTO", "fat")
    arguments = maturin.get_maturin_pep517_args(config_settings)
    # What follows a bare "--" is for rustc.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    has_tag = any(word.startswith(("--compatibility", "--manylinux")) for word in arguments[:end])
    if not has_tag and _can_be_portable():
        # With no value, maturin picks the oldest tag that the library meets.
        arguments = [*arguments[:end], "--compatibility", *arguments[end:]]
    settings = {**(config_settings or {}), "maturin.build-args": arguments}
    return str(maturin.build_wheel(wheel_directory, settings, metadata_directory))
