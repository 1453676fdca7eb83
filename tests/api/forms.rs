//! Random boards, written in random forms, must read as their plain form does.

use proptest::prelude::*;
use puzzles::block;
use puzzles::loopover::{Notation, apply, check};

use crate::{Dice, seeded};

type Rows = Vec<Vec<String>>;

fn join(rows: &Rows, cell: impl Fn(&str) -> String, gap: &str) -> Vec<String> {
    rows.iter().map(|row| row.iter().map(|c| cell(c)).collect::<Vec<_>>().join(gap)).collect()
}

fn as_table(rows: &Rows, is_short: bool, dice: &mut Dice) -> Vec<String> {
    let gap = dice.pick(&["", " ", "   ", "\t", ",", ", ", ";"][usize::from(!is_short)..]);
    let is_sheet = matches!(gap, "\t" | "," | ";");
    let quote = if is_sheet { dice.pick(&["", "\""]) } else { "" };
    let padding = if is_sheet { gap.repeat(dice.below(3)) } else { String::new() };
    let mut lines = join(rows, |cell| format!("{quote}{cell}{quote}"), gap);
    lines.iter_mut().for_each(|line| line.push_str(&padding));
    if is_sheet && dice.below(2) == 0 {
        lines.insert(dice.below(lines.len() + 1), gap.repeat(rows[0].len() - 1) + &padding);
    }
    lines
}

fn as_literal(rows: &Rows, is_short: bool, dice: &mut Dice) -> Vec<String> {
    let ((open, close), quote) = (dice.pick(&[('[', ']'), ('{', '}')]), dice.pick(&['"', '\'']));
    let is_escaped = dice.below(3) == 0;
    let spell = |cell: &str| match is_escaped {
        true => cell.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect(),
        false => cell.to_string(),
    };
    let strings = join(rows, spell, if is_short { "" } else { " " });
    let items: Vec<_> = match dice.below(4) {
        0 => return vec![format!("{quote}{}{quote}", strings.join("\\n"))],
        1 => return vec![strings.join("\\n")],
        2 => strings.iter().map(|row| format!("{quote}{row}{quote}")).collect(),
        _ => {
            let are_numbers = rows.iter().flatten().all(|cell| cell.parse::<u32>().is_ok());
            let cell = |cell: &str| match are_numbers {
                true => cell.to_string(),
                false => format!("{quote}{}{quote}", spell(cell)),
            };
            join(rows, cell, ", ").iter().map(|row| format!("{open}{row}{close}")).collect()
        }
    };
    let list = format!("{open}{}{close}", items.join(dice.pick(&[",", ", ", ",\n"])));
    list.lines().map(String::from).collect()
}

fn as_one_line(rows: &Rows, is_short: bool, is_flat: bool, dice: &mut Dice) -> Vec<String> {
    let words = join(rows, str::to_string, if is_short { "" } else { " " });
    let are_words = is_short && words.iter().any(|word| word.parse::<u128>().is_err());
    vec![match dice.below(4) {
        0 if is_flat => rows.concat().join(dice.pick(&["", ",", " "][usize::from(!is_short)..])),
        1 if is_flat => format!("[{}]", rows.concat().join(", ")),
        2 if are_words => words.join(" "),
        _ => words.join(dice.pick(&["/", " / "])),
    }]
}

fn in_any_form(rows: &Rows, may_be_flat: bool, dice: &mut Dice) -> String {
    let (height, width) = (rows.len(), rows[0].len());
    let is_short = rows.iter().flatten().all(|cell| cell.chars().count() == 1);
    let mut lines = match dice.below(4) {
        0 => as_literal(rows, is_short, dice),
        1 => as_one_line(rows, is_short, may_be_flat && height == width, dice),
        _ => as_table(rows, is_short, dice),
    };
    // Above two columns of numbers, a size line might be a row.
    match dice.below(6) {
        0 if width > 2 => lines.insert(0, format!("{height} {width}")),
        1 if height == width => lines.insert(0, height.to_string()),
        _ => {}
    }
    if dice.below(3) == 0 {
        lines.insert(0, dice.pick(&["# the third board, again", "Scrambled grid here:"]).into());
    }
    let (end, margin) = (dice.pick(&["\n", "\r\n", "\r"]), dice.pick(&["", "  ", "\t", "\u{a0}"]));
    let mut text = dice.pick(&["", "\u{feff}", end]).to_string();
    for line in lines {
        text +=
            &format!("{margin}{line}{}{}", dice.pick(&["", " "]), end.repeat(1 + dice.below(2)));
    }
    text
}

fn shuffled(mut cells: Vec<String>, columns: usize, dice: &mut Dice) -> Rows {
    (0..cells.len()).for_each(|last| cells.swap(last, dice.below(last + 1)));
    cells.chunks(columns).map(<[_]>::to_vec).collect()
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn block_boards(rows in 2..7_usize, columns in 2..7_usize, seed: u64) {
        let dice = &mut Dice(seed);
        let mut cells = vec!["$".to_string(), dice.pick(&["b", "B"]).into()];
        cells.resize_with(rows * columns, || dice.pick(&[".", ".", "H", "h", "b"]).into());
        let cells = shuffled(cells, columns, dice);
        let plain = join(&cells, |cell| cell.replace('B', "b").replace('h', "H"), "").join("\n");
        let text = in_any_form(&cells, false, dice);
        prop_assert_eq!(block::to_plain(&text), Ok(plain.clone()), "{:?}", text);
        prop_assert_eq!(block::find_holes(&text), block::find_holes(&plain));
    }

    #[test]
    fn loopover_boards(rows in 2..6_usize, columns in 2..6_usize, seed: u64) {
        let dice = &mut Dice(seed);
        let kind = dice.below(6);
        let name = |tile: usize| match kind {
            0 => tile.to_string(),
            1 => format!("{:02}", tile + 1),
            2 => format!("t{tile}"),
            _ => char::from_u32(['A', 'a', 'α'][kind - 3] as u32 + tile as u32).unwrap().into(),
        };
        let tiles = shuffled((0..rows * columns).map(name).collect(), columns, dice);
        let plain = join(&tiles, str::to_string, " ").join("\n");
        let text = in_any_form(&tiles, kind != 2, dice);
        let as_board = apply(&text, "", Notation::Lrud).map(|board| board.replace(' ', ""));
        prop_assert_eq!(as_board, Ok(plain.replace(' ', "")), "{:?}", text);
        prop_assert_eq!(check(&plain, Some(text.as_bytes()), "", Notation::Lrud), Ok(0));
    }
}
