//! The symmetries of the torus: sliding, mirroring and transposing. Each turns moves into moves.
//!
//! One that leaves a board as it is turns each of the board's solutions into another, which spares
//! a proof the first moves that mirror others. Boards that people make by hand often have many.

use crate::loopover::model::{Axis, Drag, Matched, Measure, Place, Shape};
use crate::memory::{Fallible, collected};

/// The most tiles of a board whose symmetries are sought. Finding them takes up to eight steps for
/// every pair of tiles.
const MAX_TILES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    transposes: bool,
    mirrors: [bool; 2],
    slide: Place,
}

impl Symmetry {
    pub(super) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        // Only a square board can be transposed.
        let orientations = if shape.rows == shape.columns { 8 } else { 4 };
        (0..orientations).flat_map(move |bits| {
            let mirrors = [bits & 1 > 0, bits & 2 > 0];
            let transposes = bits & 4 > 0;
            shape.places().map(move |slide| Self { transposes, mirrors, slide })
        })
    }

    pub(super) fn of_place(self, shape: Shape, place: Place) -> Place {
        let [column, row] = Axis::BOTH.map(|axis| {
            let length = shape.length(axis) as u16;
            let along = place.along(if self.transposes { axis.other() } else { axis });
            let mirrored = if self.mirrors[axis as usize] { length - along } else { along };
            (self.slide.along(axis) + mirrored) % length
        });
        Place { row, column }
    }

    fn of_move(self, shape: Shape, drag: Drag) -> Drag {
        let axis = if self.transposes { drag.axis.other() } else { drag.axis };
        let line = self.of_place(shape, Place::on(drag.axis, drag.line, 0)).line(axis);
        let is_half_turn = 2 * drag.amount == shape.length(axis) as i32;
        let turns_back = self.mirrors[axis as usize] && !is_half_turn;
        Drag { axis, line, amount: if turns_back { -drag.amount } else { drag.amount } }
    }
}

/// One move from each set that the board's symmetries make alike. `None` if the board is too large,
/// or if over half of all moves would be kept.
pub(super) fn first_moves(board: &Matched, measure: Measure) -> Fallible<Option<Vec<Drag>>> {
    let shape = board.shape;
    if shape.tiles() > MAX_TILES {
        return Ok(None);
    }
    let symmetries = collected(Symmetry::all(shape).filter(|symmetry| {
        board.tiles().all(|(place, home)| {
            board.homes[shape.index(symmetry.of_place(shape, place))]
                == symmetry.of_place(shape, home)
        })
    }))?;
    let rank = |drag: Drag| (drag.amount < 0, drag.axis as usize, drag.line);
    let moves = Axis::BOTH.into_iter().flat_map(|axis| {
        let of_line = move |line| {
            measure.amounts(shape.length(axis)).map(move |amount| Drag { axis, line, amount })
        };
        (0..shape.lines(axis) as u16).flat_map(of_line)
    });
    let moves = collected(moves)?;
    let first = collected(moves.iter().copied().filter(|&single| {
        symmetries.iter().all(|symmetry| rank(symmetry.of_move(shape, single)) >= rank(single))
    }))?;
    Ok((symmetries.len() > 1 && 2 * first.len() <= moves.len()).then_some(first))
}
