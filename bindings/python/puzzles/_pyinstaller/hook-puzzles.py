"""What PyInstaller cannot see: the library is opened by its path, through cffi's own module."""

from PyInstaller.utils.hooks import collect_dynamic_libs

binaries: list[tuple[str, str]] = collect_dynamic_libs("puzzles")
hiddenimports: list[str] = ["_cffi_backend"]
