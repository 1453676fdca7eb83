//! Spares a proof the first moves that mirror others.
//!
//! If sliding, mirroring or transposing the torus leaves a board as it is, the same turns each of
//! its solutions into another. Boards that people make by hand often have many such symmetries.

use crate::loopover::model::{Axis, Board, Move, Place, Shape, carried};
use crate::memory::{Fallible, collected};

/// Looking takes up to eight steps for every pair of tiles.
const MOST_TILES: usize = 64;

#[derive(Clone, Copy)]
struct Symmetry {
    transposes: bool,
    mirrors: [bool; 2],
    slide: Place,
}

impl Symmetry {
    fn of_place(self, shape: Shape, place: Place) -> Place {
        let [column, row] = Axis::BOTH.map(|axis| {
            let (length, along) = (
                shape.length(axis) as u16,
                place.along(if self.transposes { axis.other() } else { axis }),
            );
            (self.slide.along(axis)
                + if self.mirrors[axis as usize] { length - along } else { along })
                % length
        });
        Place { row, column }
    }

    fn of_move(self, shape: Shape, single: Move) -> Move {
        let from = Place::on(single.axis(), single.index, 0);
        let [from, to] =
            [from, carried(shape, from, single.into())].map(|place| self.of_place(shape, place));
        let axis = if self.transposes { single.axis().other() } else { single.axis() };
        let forward = Move::new(axis, from.line(axis).into(), true);
        if carried(shape, from, forward.into()) == to { forward } else { forward.inverse() }
    }
}

/// One move from each set that the board's symmetries make alike, unless that spares too few.
pub(super) fn first_moves(board: &Board) -> Fallible<Option<Vec<Move>>> {
    let shape = board.shape;
    if board.kinds.is_some() || shape.tiles() > MOST_TILES {
        return Ok(None);
    }
    let all = (0..if shape.rows == shape.columns { 8 } else { 4 }).flat_map(|bits| {
        let (mirrors, transposes) = ([bits & 1 > 0, bits & 2 > 0], bits & 4 > 0);
        shape.places().map(move |slide| Symmetry { transposes, mirrors, slide })
    });
    let symmetries = collected(all.filter(|symmetry| {
        board.tiles().all(|(place, home)| {
            board.homes[shape.index(symmetry.of_place(shape, place))]
                == symmetry.of_place(shape, home)
        })
    }))?;
    let rank = |single: Move| (!single.is_forward(), single.axis() as usize, single.index);
    let moves = Axis::BOTH.into_iter().flat_map(|axis| {
        (0..2 * shape.lines(axis)).map(move |number| Move::new(axis, number / 2, number % 2 == 1))
    });
    let first = collected(moves.filter(|&single| {
        symmetries.iter().all(|symmetry| rank(symmetry.of_move(shape, single)) >= rank(single))
    }))?;
    Ok((symmetries.len() > 1 && first.len() <= shape.rows + shape.columns).then_some(first))
}
