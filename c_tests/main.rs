//! The C and C++ programs in this folder and in the manual, run against the shared library.

#![cfg(unix)]

mod harness;
mod manual;

use std::path::Path;
use std::process::Command;

use harness::{Program, ROOT, compiler, library_folder, output};

fn build(test: &str, file: &str) -> Program {
    let libraries: &[&str] = match file {
        "process.c" | "loaded.c" => &["-ldl"],
        "starved.c" | "host.c" => &["-lpuzzles", "-ldl"],
        _ => &["-lpuzzles"],
    };
    let name = format!("{test}-{}", file.replace('.', "-"));
    Program::build(&name, &Path::new(ROOT).join("c_tests").join(file), libraries)
}

/// The programs print nothing, and so must the library.
fn run(file: &str) {
    assert_eq!(build("plain", file).run(), "");
}

#[test]
fn good_input_gets_answers() {
    run("answers.c");
}

#[test]
fn bad_input_gets_codes() {
    run("errors.c");
}

#[test]
fn games_get_levels_hints_and_colours() {
    run("games.c");
}

#[test]
fn structs_keep_their_layout() {
    run("layout.c");
}

#[test]
fn the_cpp_wrapper_works() {
    run("wrapper.cpp");
}

#[test]
fn the_judges_entry_points_work() {
    run("judge.cpp");
}

#[test]
fn the_headers_macros_are_the_listed_ones() {
    let header = Path::new(ROOT).join("include/puzzles.h");
    let defined = output(compiler(&header).args(["-dM", "-E"]));
    let header = std::fs::read_to_string(header).unwrap();
    let is_ours = |line: &&str| header.lines().any(|own| own == *line);
    let ours = defined.lines().map(str::trim_end).filter(is_ours);
    let mut macros: Vec<_> = ours.filter_map(|line| line.strip_prefix("#define ")).collect();
    macros.retain(|line| !line.starts_with("PUZZLES_VERSION "));
    macros.sort_unstable();
    assert_eq!(macros, include_str!("macros.txt").lines().collect::<Vec<_>>());
}

/// These lean on Linux's and glibc's ways of watching a process.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod host {
    use super::*;

    #[test]
    fn the_exported_symbols_are_the_listed_ones() {
        let mut nm = Command::new("nm");
        let table =
            output(nm.args(["-D", "--defined-only"]).arg(library_folder().join("libpuzzles.so")));
        let mut names: Vec<_> = table.lines().filter_map(|line| line.rsplit(' ').next()).collect();
        names.sort_unstable();
        assert_eq!(names, include_str!("symbols.txt").lines().collect::<Vec<_>>());
    }

    #[test]
    fn a_cap_on_memory_is_an_error_not_an_abort() {
        run("capped.c");
    }

    #[test]
    fn any_allocation_and_any_thread_may_be_refused() {
        run("starved.c");
    }

    #[test]
    fn a_loaded_library_uses_no_thread_local_storage() {
        run("loaded.c");
    }

    #[test]
    #[ignore = "reads gigabytes"]
    fn limits_are_refused_without_memory() {
        run("limits.c");
    }

    #[test]
    fn threads_on_small_stacks_agree() {
        run("threads.c");
    }

    #[test]
    fn a_hosts_thread_local_storage_leaves_helpers_their_stacks() {
        let source = Path::new(ROOT).join("c_tests/storage.c");
        let host_with = |bytes: usize| {
            let flags = [&format!("-DSTORAGE_BYTES={bytes}"), "-lpuzzles"];
            Program::build(&format!("storage-{bytes}"), &source, &flags)
        };
        // Just under a helper's stack size, and far over it.
        for bytes in [1_041_000, 20_000_000] {
            assert_eq!(host_with(bytes).run(), "");
        }
        // Hosts enlarge this reserve for the libraries that they will load.
        let mut env = Command::new("env");
        env.arg("GLIBC_TUNABLES=glibc.rtld.optional_static_tls=4000000");
        assert_eq!(host_with(1).run_under(&mut env), "");
    }

    #[test]
    fn cancellation_and_signals_do_no_harm() {
        run("host.c");
    }

    #[test]
    fn reloading_and_forking_work() {
        run("process.c");
    }

    #[test]
    #[ignore = "needs valgrind"]
    fn valgrind_finds_no_leak_and_no_invalid_access() {
        for file in ["answers.c", "errors.c", "games.c", "wrapper.cpp"] {
            let mut valgrind = Command::new("valgrind");
            valgrind.args(["-q", "--error-exitcode=1", "--fair-sched=yes", "--leak-check=full"]);
            valgrind.args(["--show-leak-kinds=all", "--errors-for-leak-kinds=all"]);
            assert_eq!(build("valgrind", file).run_under(&mut valgrind), "");
        }
    }
}
