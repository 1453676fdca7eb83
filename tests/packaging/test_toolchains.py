"""What CMake makes of toolchains that cannot be run here. The compiler and cargo are mocks."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WINDOWS = "WIN32=1 CMAKE_SYSTEM_NAME=Windows"
MAC = "APPLE=1 CMAKE_SYSTEM_NAME=Darwin"
IOS = "APPLE=1 CMAKE_SYSTEM_NAME=iOS"
ANDROID = "ANDROID=1 CMAKE_SYSTEM_NAME=Android"
LINUX = "CMAKE_SYSTEM_NAME=Linux"
CLANG = (
    "CMAKE_C_COMPILE_OPTIONS_TARGET=--target= "
    "CMAKE_C_COMPILE_OPTIONS_EXTERNAL_TOOLCHAIN=--gcc-toolchain="
)


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def configure(folder, settings, machine="", runtime="libgcc.a"):
    """The variables are set as if a toolchain had been found. Gives what CMake printed."""
    script(folder / "cc", f'case "$*" in *-dumpmachine) echo {machine};; *) echo {runtime}; esac')
    pairs = f"CMAKE_CROSSCOMPILING=1 CMAKE_C_COMPILER={folder}/cc {settings}".split()
    lines = ['set({} "{}")'.format(*pair.split("=", 1)) for pair in pairs]
    (folder / "mock.cmake").write_text("\n".join(lines))
    flags = [f"-DCMAKE_PROJECT_puzzles_INCLUDE={folder}/mock.cmake", "-DPUZZLES_PRELINK=OFF"]
    return configure_with_mock_cargo(folder, flags)


def configure_with_mock_cargo(folder, flags, **environment):
    script(folder / "bin/rustc", "echo /")
    script(folder / "bin/cargo", f'{{ env; echo "$@"; }} >{folder}/cargo.log')
    script(folder / "home/bin/cargo", "exit 1")
    path = f"{folder}/bin:{os.environ['PATH']}"
    done = subprocess.run(
        ["cmake", "-S", ROOT, "-B", folder / "build", *flags],
        env={**os.environ, **environment, "PATH": path, "CARGO_HOME": str(folder / "home")},
        capture_output=True,
        text=True,
        check=False,
    )
    return " ".join((done.stdout + done.stderr).split())


def cargo_call(folder):
    """Its environment and arguments. The build then fails, as the mock makes nothing."""
    subprocess.run(["cmake", "--build", folder / "build"], capture_output=True, check=False)
    return (folder / "cargo.log").read_text()


def link_settings(folder):
    """The variables that tell cargo and build.rs how to link."""
    pairs = [line.split("=", 1) for line in cargo_call(folder).splitlines()]
    return dict(pair for pair in pairs if pair[0].startswith(("PUZZLES_LINK_", "CARGO_TARGET_")))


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


def test_gcc_is_not_told_a_target_and_knows_its_own(tmp_path):
    configure(tmp_path, f"{LINUX} CMAKE_C_COMPILER_TARGET=arm-linux", "arm-linux-gnueabihf")
    assert link_settings(tmp_path)["PUZZLES_LINK_TARGET"] == ""
    assert "--target armv7-unknown-linux-gnueabihf " in cargo_call(tmp_path)


def test_a_real_compiler_keeps_its_launcher_and_its_arguments(tmp_path):
    compiler = "env aarch64-linux-gnu-gcc '-DGREETING=two words'"
    configure_with_mock_cargo(tmp_path, [f"-D{LINUX}"], CC=compiler)
    linker = link_settings(tmp_path)["CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER"]
    expanded = subprocess.check_output([linker, "-E", "-P", "-"], input=b"GREETING __aarch64__")
    assert expanded.strip() == b"two words 1"


def test_the_compilers_own_m32_picks_the_target(tmp_path):
    settings = "CMAKE_CROSSCOMPILING=0 CMAKE_C_COMPILER_ARG1=-m32 CMAKE_SIZEOF_VOID_P=4"
    printed = configure(tmp_path, settings, "x86_64-linux-gnu")
    assert "i686-unknown-linux-gnu" in printed


def test_rustflags_do_not_displace_the_sysroot_or_the_target(tmp_path):
    triple = "aarch64-none-linux-android24"
    folders = "CMAKE_SYSROOT=/ndk CMAKE_C_COMPILER_EXTERNAL_TOOLCHAIN=/gcc"
    configure(tmp_path, f"{ANDROID} {CLANG} {folders} CMAKE_C_COMPILER_TARGET={triple}", triple)
    settings = {**link_settings(tmp_path), "RUSTFLAGS": "-Cdebuginfo=0"}
    library, _ = links(tmp_path, "aarch64-linux-android", settings)
    assert {"--sysroot=/ndk", "--gcc-toolchain=/gcc", f"--target={triple}"} <= set(library)
    assert any("max-page-size=16384" in flag for flag in library)


def test_the_library_and_the_command_have_a_debug_file_each(tmp_path):
    library, command = links(tmp_path, "x86_64-pc-windows-msvc", {})
    assert not any(flag.startswith("/PDB:") for flag in library)
    messages = map(json.loads, (tmp_path / "messages.json").read_text().splitlines())
    scripts = [message for message in messages if message["reason"] == "build-script-executed"]
    [out] = [script["out_dir"] for script in scripts if "libpuzzles" in script["package_id"]]
    # The linker obeys the last of each.
    options = dict(flag.split(":", 1) for flag in command if flag.startswith("/PDB"))
    assert options["/PDB"] == options["/PDBALTPATH"] == f"{out}/puzzles_command.pdb"


def links(folder, target, settings):
    """What a mock linker is told by the real cargo, for the shared library and for the command."""
    script(folder / "linker", f'echo "$@" >>{folder}/links.log')
    path = os.pathsep.join(filter(None, [os.environ.get("OTHER_RUST"), os.environ["PATH"]]))
    linker = {f"CARGO_TARGET_{target.upper().replace('-', '_')}_LINKER": str(folder / "linker")}
    flags = ["--target", target, "--target-dir", folder / "target", "--message-format", "json"]
    flags += ["--config", f"build.build-dir='{folder.parent}/build'"]
    messages = subprocess.check_output(
        ["cargo", "build", "--locked", "--config", "profile.dev.opt-level=0", *flags],
        cwd=ROOT,
        env={**os.environ, **settings, **linker, "PATH": path},
    )
    (folder / "messages.json").write_bytes(messages)
    return [line.split() for line in (folder / "links.log").read_text().splitlines()]
