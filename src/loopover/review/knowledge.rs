//! What is known of each position of a game, and how a finding at one reaches all the others.
//!
//! A solution of one position solves any other, once the game's moves between the two are played or undone.
//! Those moves may cancel against it and each other. A lower bound holds elsewhere too, less the number of
//! those moves. So each finding changes by at most 1 from one position to the next, and so does the best of
//! them all.

use crate::loopover::model::{Board, Drag, Length, Measure, Path, Shape, Tidy};
use crate::memory::{Fallible, TryGrow, collected, copied, filled};

#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) best: Length,
    pub(super) lower_bound: Length,
    /// The first drag of the best solution.
    pub(super) first_drag: Option<Drag>,
    /// The finding that the best solution comes from, by its number.
    finding: usize,
}

pub(super) struct Knowledge<'a> {
    shape: Shape,
    measure: Measure,
    game: &'a [Drag],
    pub(super) positions: Vec<Known>,
    /// Each solution that was the best of its position when it was found, and that position. One that no
    /// position has a use for any more is emptied.
    findings: Vec<(Path, usize)>,
}

impl<'a> Knowledge<'a> {
    /// Until it has `learn`ed something, each best length is infinite.
    pub(super) fn new(board: &Board, game: &'a [Drag], is_solved: &[bool]) -> Fallible<Self> {
        let unknown = |&is_solved: &bool| Known {
            best: Length(usize::MAX),
            lower_bound: Length(usize::from(!is_solved)),
            first_drag: None,
            finding: 0,
        };
        let positions = collected(is_solved.iter().map(unknown))?;
        Ok(Self {
            shape: board.shape,
            measure: board.measure,
            game,
            positions,
            findings: Vec::new(),
        })
    }

    /// The game's moves from one position to another, which may be earlier.
    fn way(&self, from: usize, to: usize) -> impl Iterator<Item = Drag> + use<'a> {
        let (forward, backward) = (&self.game[from.min(to)..to], &self.game[to.min(from)..from]);
        forward.iter().copied().chain(backward.iter().rev().map(|drag| drag.inverse()))
    }

    pub(super) fn solution(&self, position: usize) -> Fallible<Path> {
        let (solution, source) = &self.findings[self.positions[position].finding];
        // Built as in `learn`, so that it starts with the same drag.
        let back = solution.drags().rev().map(Drag::inverse).chain(self.way(*source, position));
        Tidy::of(self.shape, back).map(Path::inverse)
    }

    /// Shares a solution and a lower bound of the position `source`. If memory runs out, nothing changes.
    pub(super) fn learn(
        &mut self,
        source: usize,
        solution: Path,
        lower_bound: Length,
    ) -> Fallible<()> {
        let mut positions = copied(&self.positions)?;
        let is_better = self.measure.of(&solution) < positions[source].best;
        for end in [0, self.game.len()] {
            // The solution is held backwards, so that it grows at its end.
            let mut back = Trail::new(self.shape, self.measure)?;
            solution
                .drags()
                .rev()
                .filter(|_| is_better)
                .try_for_each(|drag| back.push(drag.inverse()))?;
            let (mut away, mut way) =
                (Trail::new(self.shape, self.measure)?, self.way(source, end));
            for steps in 0..=source.abs_diff(end) {
                let known =
                    &mut positions[if end < source { source - steps } else { source + steps }];
                known.lower_bound =
                    known.lower_bound.max(Length(lower_bound.0.saturating_sub(away.length.0)));
                if is_better && back.length < known.best {
                    let first_drag = back.drags.last().map(Drag::inverse);
                    *known = Known {
                        best: back.length,
                        first_drag,
                        finding: self.findings.len(),
                        ..*known
                    };
                }
                if let Some(drag) = way.next() {
                    back.push(drag)?;
                    away.push(drag)?;
                }
            }
        }
        let mut is_used = filled(false, self.findings.len() + 1)?;
        positions.iter().for_each(|known| is_used[known.finding] = true);
        self.findings.try_extend(is_better.then_some((solution, source)))?;
        self.positions = positions;
        for (finding, _) in self.findings.iter_mut().zip(is_used).filter(|&(_, is_used)| !is_used) {
            finding.0 = Path::default();
        }
        Ok(())
    }
}

/// A tidy list of drags that keeps count of its length.
struct Trail {
    measure: Measure,
    drags: Tidy,
    length: Length,
}

impl Trail {
    fn new(shape: Shape, measure: Measure) -> Fallible<Self> {
        Ok(Self { measure, drags: Tidy::new(shape, 0)?, length: Length(0) })
    }

    fn push(&mut self, drag: Drag) -> Fallible<()> {
        let [before, after] =
            self.drags.net_turns(drag).map(|amount| self.measure.cost(amount) as usize);
        self.length = Length(self.length.0 + after - before);
        self.drags.push(drag)
    }
}
