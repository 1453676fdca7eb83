"""Maturin's build backend, but its Linux wheels get a manylinux tag, so that an index takes them."""

from collections.abc import Mapping
from typing import Any

import maturin
from maturin import *


def build_wheel(  # type: ignore[no-redef, unused-ignore]
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    arguments = maturin.get_maturin_pep517_args(config_settings)
    # What follows a bare "--" is for rustc.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    if not any(word.startswith(("--compatibility", "--manylinux")) for word in arguments[:end]):
        # With no value, maturin picks the oldest tag that the library meets.
        arguments = [*arguments[:end], "--compatibility", *arguments[end:]]
    settings = {**(config_settings or {}), "maturin.build-args": arguments}
    return str(maturin.build_wheel(wheel_directory, settings, metadata_directory))
