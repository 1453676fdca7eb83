"""What CMake makes of toolchains that cannot be run here. The compiler and cargo are mocks."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WINDOWS = "WIN32=1 CMAKE_SYSTEM_NAME=Windows"
MAC = "APPLE=1 CMAKE_SYSTEM_NAME=Darwin"
IOS = "APPLE=1 CMAKE_SYSTEM_NAME=iOS"
ANDROID = "ANDROID=1 CMAKE_SYSTEM_NAME=Android"


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def configure(folder, settings, machine="", runtime="libgcc.a"):
    """The variables are set as if a toolchain had been found. Gives what CMake printed."""
    script(folder / "cc", f'[ "$1" = -dumpmachine ] && echo {machine} || echo {runtime}')
    script(folder / "bin/rustc", "echo /")
    script(folder / "bin/cargo", f'{{ env; echo "$@"; }} >{folder}/cargo.log')
    script(folder / "home/bin/cargo", "exit 1")
    pairs = f"CMAKE_CROSSCOMPILING=1 CMAKE_C_COMPILER={folder}/cc {settings}".split()
    lines = ['set({} "{}")'.format(*pair.split("=")) for pair in pairs]
    (folder / "mock.cmake").write_text("\n".join(lines))
    path = f"{folder}/bin:{os.environ['PATH']}"
    flags = [f"-DCMAKE_PROJECT_puzzles_INCLUDE={folder}/mock.cmake", "-DPUZZLES_PRELINK=OFF"]
    done = subprocess.run(
        ["cmake", "-S", ROOT, "-B", folder / "build", *flags],
        env={**os.environ, "PATH": path, "CARGO_HOME": str(folder / "home")},
        capture_output=True,
        text=True,
        check=False,
    )
    return " ".join((done.stdout + done.stderr).split())


def cargo_call(folder):
    """Its environment and arguments. The build then fails, as the mock makes nothing."""
    subprocess.run(["cmake", "--build", folder / "build"], capture_output=True, check=False)
    return (folder / "cargo.log").read_text()


@pytest.mark.parametrize(
    ("settings", "machine", "target"),
    [
        (f"{WINDOWS} MSVC=1 CMAKE_C_COMPILER_ARCHITECTURE_ID=x64", "", "x86_64-pc-windows-msvc"),
        (f"{WINDOWS} CMAKE_C_SIMULATE_ID=MSVC", "x86_64-pc-windows-msvc", "x86_64-pc-windows-msvc"),
        (WINDOWS, "x86_64-w64-mingw32", "x86_64-pc-windows-gnu"),
        (WINDOWS, "aarch64-w64-windows-gnu", "aarch64-pc-windows-gnullvm"),
        (MAC, "arm64-apple-darwin24", "aarch64-apple-darwin"),
        (f"{MAC} CMAKE_OSX_ARCHITECTURES=x86_64", "arm64-apple-darwin24", "x86_64-apple-darwin"),
        (f"{IOS} CMAKE_OSX_SYSROOT=iphoneos", "arm64-apple-ios", "aarch64-apple-ios"),
        (f"{IOS} CMAKE_OSX_SYSROOT=iPhoneSimulator.sdk", "arm64-apple", "aarch64-apple-ios-sim"),
        (f"{IOS} CMAKE_OSX_SYSROOT=iphonesimulator", "x86_64-apple", "x86_64-apple-ios"),
        (ANDROID, "aarch64-none-linux-android24", "aarch64-linux-android"),
        (ANDROID, "armv7-none-linux-androideabi24", "armv7-linux-androideabi"),
    ],
)
def test_the_cargo_on_the_path_gets_the_target(tmp_path, settings, machine, target):
    configure(tmp_path, settings, machine)
    call = cargo_call(tmp_path)
    assert f"--target {target} " in call
    assert (f"_LINKER={tmp_path}/cc" in call) != target.endswith("msvc")


def test_llvm_mingw_gets_its_own_target_and_unwinder(tmp_path):
    printed = configure(tmp_path, WINDOWS, "x86_64-w64-windows-gnu", "libclang_rt.builtins.a")
    assert "x86_64-pc-windows-gnullvm" in printed
    assert "-lunwind" in (tmp_path / "build/puzzles.pc").read_text()


def test_android_is_never_asked_for_pthread(tmp_path):
    configure(tmp_path, f"{ANDROID} BUILD_SHARED_LIBS=ON", "aarch64-none-linux-android24")
    for pattern in ["puzzles.pc", "**/puzzlesConfig.cmake", "**/puzzles.dir/link.txt"]:
        text = next((tmp_path / "build").glob(pattern)).read_text()
        assert "pthread" not in text.replace(str(tmp_path), "")
        assert "-ldl" in text or ";dl" in text


def test_a_universal_build_is_refused_with_advice(tmp_path):
    assert "lipo -create" in configure(tmp_path, f"{MAC} CMAKE_OSX_ARCHITECTURES=arm64;x86_64")


@pytest.mark.parametrize(("system", "name"), [(MAC, "MACOSX"), (IOS, "IPHONEOS")])
def test_the_deployment_target_reaches_cargo(tmp_path, system, name):
    configure(tmp_path, f"{system} CMAKE_OSX_DEPLOYMENT_TARGET=13.1", "arm64-apple")
    assert f"{name}_DEPLOYMENT_TARGET=13.1\n" in cargo_call(tmp_path)


def test_rustflags_do_not_displace_the_sysroot_or_the_target(tmp_path):
    triple = "aarch64-none-linux-android24"
    configure(tmp_path, f"{ANDROID} CMAKE_SYSROOT=/ndk CMAKE_C_COMPILER_TARGET={triple}", triple)
    pairs = [line.split("=", 1) for line in cargo_call(tmp_path).splitlines()]
    settings = dict(pair for pair in pairs if pair[0].startswith(("PUZZLES_", "CARGO_TARGET_")))
    library, _ = links(
        tmp_path, "aarch64-linux-android", {**settings, "RUSTFLAGS": "-Cdebuginfo=0"}
    )
    assert {"--sysroot=/ndk", f"--target={triple}"} <= set(library)
    assert any("max-page-size=16384" in flag for flag in library)


def test_the_library_and_the_command_have_a_debug_file_each(tmp_path):
    library, command = links(tmp_path, "x86_64-pc-windows-msvc", {})
    assert not any(flag.startswith("/PDB:") for flag in library)
    assert any(flag.startswith("/PDB:") and flag.endswith("_command.pdb") for flag in command)


def links(folder, target, settings):
    """What a mock linker is told by the real cargo, for the shared library and for the command."""
    script(folder / "linker", f'echo "$@" >>{folder}/links.log')
    path = os.pathsep.join(filter(None, [os.environ.get("OTHER_RUST"), os.environ["PATH"]]))
    linker = {f"CARGO_TARGET_{target.upper().replace('-', '_')}_LINKER": str(folder / "linker")}
    flags = ["--target", target, "--target-dir", folder.parent / "target"]
    subprocess.run(
        ["cargo", "build", "--locked", "--config", "profile.dev.opt-level=0", *flags],
        cwd=ROOT,
        env={**os.environ, **settings, **linker, "PATH": path},
        check=True,
    )
    return [line.split() for line in (folder / "links.log").read_text().splitlines()]
