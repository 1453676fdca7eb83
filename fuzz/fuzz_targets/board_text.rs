//! Any text is refused with a sound error, or read as a board whose answers hold up.

#![no_main]

#[path = "../../tests/support/roller.rs"]
mod roller;

use puzzles::loopover::{
    Effort, Notation::Lrud, Options, apply, apply_with, check, check_with, format_moves, solve,
};
use puzzles::{Error, ErrorKind, block};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    in_any_role(text);
    // The fuzzer seldom finds these frames by itself.
    let frames =
        [("3x2:", ""), ("2 3\n", ""), ("[", "]\n[1,2],"), ("{", "};"), ("│", "│\n├─┤\n|a|b|")];
    let (before, after) = frames[text.len() % frames.len()];
    in_any_role(&[before.as_bytes(), text, after.as_bytes()].concat());
});

fn in_any_role(text: &[u8]) {
    for error in
        [as_block(text), as_loopover(text), with_repeats(text)].into_iter().filter_map(Result::err)
    {
        assert!(matches!(error.kind(), ErrorKind::Board | ErrorKind::TooLarge), "{error}");
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
        assert!(error.line().max(error.column()).unwrap_or(0) as usize <= text.len() + 1);
    }
}

fn as_block(text: &[u8]) -> Result<(), Error> {
    let plain = block::to_plain(text)?;
    assert_eq!(block::to_plain(&plain).as_ref(), Ok(&plain));
    let holes = block::find_holes(text);
    assert_eq!(holes, block::find_holes(&plain));
    let mut floor = roller::Floor::parse(&plain);
    assert_eq!(block::find_route(text).is_ok(), floor.shortest_win().is_some());
    if plain.len() <= 150 {
        assert_eq!(holes.as_ref().map_or(-1, |holes| holes.len() as i32), floor.min_holes());
    }
    if let Ok(holes) = holes {
        holes.iter().for_each(|hole| floor.set((hole.row as i32, hole.column as i32), b'H'));
        assert!(floor.shortest_win().is_none());
    }
    Ok(())
}

fn as_loopover(text: &[u8]) -> Result<(), Error> {
    let written = apply(text, "", Lrud)?;
    assert_eq!(apply(&written, "", Lrud).as_ref(), Ok(&written));
    assert_eq!(check(&written, Some(text), "", Lrud), Ok(0));

    // Every arrangement of these tiles must read back too.
    let mut options = Options::default();
    options.effort = Effort::FASTEST;
    for shuffle in ["L0 U0", "D1 R1 D0 L0 U1", "U0 U1 R0"] {
        let mixed = apply(text, shuffle, Lrud).unwrap();
        let solution = solve(&mixed, Some(text), &options).unwrap();
        let moves = format_moves(&solution.moves, Lrud).unwrap();
        assert_eq!(apply(&mixed, moves, Lrud).as_ref(), Ok(&written));
    }
    match solve(text, None, &options) {
        Ok(solution) => {
            let moves = format_moves(&solution.moves, Lrud).unwrap();
            assert_eq!(check(text, None, moves, Lrud), Ok(solution.moves.len() as u64));
            Ok(())
        }
        Err(error) if error.kind() == ErrorKind::Impossible => Ok(()),
        Err(error) => Err(error),
    }
}

fn with_repeats(text: &[u8]) -> Result<(), Error> {
    let mut options = Options::default();
    (options.effort, options.repeats) = (Effort::FASTEST, true);
    let written = apply_with(text, "", &options)?;
    assert_eq!(apply_with(&written, "", &options).as_ref(), Ok(&written));
    for shuffle in ["L0 U0", "D1 R1 D0 L0 U1"] {
        let mixed = apply_with(text, shuffle, &options).unwrap();
        let solution = solve(&mixed, Some(text), &options).unwrap();
        assert!(solution.lower_bound <= shuffle.split(' ').count());
        let moves = format_moves(&solution.moves, Lrud).unwrap();
        assert_eq!(
            check_with(&mixed, Some(text), moves, &options),
            Ok(solution.moves.len() as u64)
        );
    }
    Ok(())
}
