//! The command as a container's first process, which Linux shields from default signal actions.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

const PUZZLES: &str = env!("CARGO_BIN_EXE_puzzles");

/// Runs a program as process 1 of a new namespace, and exits with that program's status.
fn as_first_process(program: &str) -> Command {
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-root-user", "--pid", "--fork", program]);
    unshare
}

/// A solve whose search is over, so that any signal ends it. Its moves overfill the unread pipe.
fn stuck_printing(mut puzzles: Command) -> Child {
    puzzles.args(["loopover", "solve", "--effort", "1"]);
    let mut child = puzzles.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let board = puzzles::loopover::scramble(100, 100, 1).unwrap();
    child.stdin.take().unwrap().write_all(board.as_bytes()).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn terminate(process: u32) {
    // SAFETY: `kill` touches no memory, and the process is one that this test started.
    assert_eq!(unsafe { libc::kill(process as i32, libc::SIGTERM) }, 0);
}

#[test]
fn sigterm_kills_an_ordinary_process_and_makes_the_first_one_exit() {
    let mut ordinary = stuck_printing(Command::new(PUZZLES));
    terminate(ordinary.id());
    assert_eq!(ordinary.wait().unwrap().signal(), Some(libc::SIGTERM));

    if !as_first_process("true").status().is_ok_and(|status| status.success()) {
        return eprintln!("this system gives no PID namespace, so process 1 was not tested");
    }
    let mut unshare = stuck_printing(as_first_process(PUZZLES));
    let children = format!("/proc/{0}/task/{0}/children", unshare.id());
    terminate(std::fs::read_to_string(children).unwrap().trim().parse().unwrap());
    let status = unshare.wait().unwrap();
    assert_eq!(status.code(), Some(128 + libc::SIGTERM), "{status}");
}
