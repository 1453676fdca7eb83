//! Compiles C and C++ programs, and runs them against the shared library of this very build.

use std::path::{Path, PathBuf};
use std::process::Command;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// For tests, cargo builds the library beside the test program and nowhere else.
pub fn library_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().into()
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// The standard output of a command that must succeed and print no warning.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (status, errors) = (output.status, String::from_utf8_lossy(&output.stderr));
    assert!(status.success() && errors.is_empty(), "{command:?}\n{status}\n{errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// A pedantic compiler for this file's language.
pub fn compiler(source: &Path) -> Command {
    let is_cpp = source.extension().is_some_and(|kind| kind == "cpp");
    let mut command = cc::Build::new()
        .target(env!("PUZZLES_TARGET"))
        .host(env!("PUZZLES_HOST"))
        .opt_level(1)
        .debug(false)
        .cargo_metadata(false)
        .cpp(is_cpp)
        .std(if is_cpp { "c++17" } else { "c99" })
        .include(Path::new(ROOT).join("include"))
        .warnings_into_errors(true)
        .get_compiler()
        .to_command();
    command.args(["-pedantic", "-Wconversion", "-Wshadow"]).arg(source);
    command
}

pub struct Program(PathBuf);

impl Program {
    /// `name` must differ for each test, as tests run side by side.
    pub fn build(name: &str, source: &Path, flags: &[&str]) -> Self {
        let mut command = compiler(source);
        command.arg("-o").arg(scratch(name)).arg("-L").arg(library_folder());
        output(command.arg("-pthread").args(flags));
        Self(scratch(name))
    }

    pub fn run(&self) -> String {
        launch(&mut Command::new(&self.0))
    }

    pub fn run_under(&self, tool: &mut Command) -> String {
        launch(tool.arg(&self.0))
    }
}

/// Cargo's own search path starts with a folder that may hold a stale copy of the library.
fn launch(command: &mut Command) -> String {
    let variable = if cfg!(target_os = "macos") { "DYLD_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" };
    output(command.env(variable, library_folder()))
}
