"""Maturin's build backend, but its Linux wheels get a manylinux tag, so that an index takes them."""

import os

from maturin import *

# With no value, maturin picks the oldest tag that the library meets.
os.environ.setdefault("MATURIN_PEP517_ARGS", "--compatibility")
