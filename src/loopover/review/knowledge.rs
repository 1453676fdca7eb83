//! What is known of each position of a game, and how a finding at one reaches all the others.
//!
//! A solution of one position solves any other, once the game's moves between the two are played or undone.
//! Those moves may cancel against it and each other. A lower bound holds elsewhere too, less the number of
//! those moves. So each finding changes by at most 1 from one position to the next, and so does the best of
//! them all. No finding is of use beyond a position that is solved.

use super::game::{Game, Played};
use crate::loopover::model::{Drag, Length, Measure, Path, PathBuilder};
use crate::memory::{Fallible, TryGrow, collected};

#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) best: Length,
    pub(super) lower_bound: Length,
    /// The first drag of the best solution.
    pub(super) first_drag: Option<Drag>,
    /// The finding that the best solution comes from, by its number.
    finding: Option<usize>,
}

/// A solution that was the best of its position when it was found.
struct Finding {
    /// It is emptied once it has no `users`.
    solution: Path,
    position: usize,
    /// How many positions have it as their best.
    users: usize,
}

pub(super) struct Knowledge<'a> {
    game: &'a Game,
    pub(super) positions: Vec<Known>,
    findings: Vec<Finding>,
}

impl<'a> Knowledge<'a> {
    /// Until it has `learn`ed something, each best length is infinite.
    pub(super) fn new(game: &'a Game) -> Fallible<Self> {
        let unknown = |&is_solved: &bool| Known {
            best: Length(usize::MAX),
            lower_bound: Length(usize::from(!is_solved)),
            first_drag: None,
            finding: None,
        };
        Ok(Self {
            game,
            positions: collected(game.is_solved.iter().map(unknown))?,
            findings: Vec::new(),
        })
    }

    /// The best solution of a position that has one. It starts with the position's `first_drag`.
    pub(super) fn solution(&self, position: usize) -> Fallible<Path> {
        let finding = &self.findings[self.positions[position].finding.expect("it has a solution")];
        let mut back = Trail::undoing(&finding.solution, self.game)?;
        self.game.way(finding.position, position).try_for_each(|(played, _)| back.push(played))?;
        Ok(back.drags.finish().inverse())
    }

    /// Shares a solution and a lower bound of one position. All memory is set aside first, so that a failure
    /// changes nothing.
    pub(super) fn learn(
        &mut self,
        position: usize,
        solution: Path,
        lower_bound: Length,
    ) -> Fallible<()> {
        let (game, none) = (self.game, &Path::default());
        let trails =
            || Fallible::Ok((Trail::undoing(&solution, game)?, Trail::undoing(none, game)?));
        let sides = [(0, trails()?), (game.moves.len(), trails()?)];
        self.findings.try_push(Finding { solution, position, users: 0 })?;
        for (end, (mut back, mut away)) in sides {
            self.update(position, &back, lower_bound);
            for (played, reached) in
                game.way(position, end).take_while(|&(_, reached)| !game.is_solved[reached])
            {
                back.push(played)?;
                away.push(played)?;
                self.update(reached, &back, Length(lower_bound.0.saturating_sub(away.length.0)));
            }
        }
        self.findings.pop_if(|finding| finding.users == 0);
        Ok(())
    }

    /// `back` is the newest finding's solution of this position, undone.
    fn update(&mut self, position: usize, back: &Trail, lower_bound: Length) {
        let (known, newest) = (&mut self.positions[position], self.findings.len() - 1);
        known.lower_bound = known.lower_bound.max(lower_bound);
        if back.length >= known.best {
            return;
        }
        (known.best, known.first_drag) = (back.length, back.drags.last().map(Drag::inverse));
        self.findings[newest].users += 1;
        if let Some(old) = known.finding.replace(newest).map(|old| &mut self.findings[old]) {
            old.users -= 1;
            if old.users == 0 {
                old.solution = Path::default();
            }
        }
    }
}

/// A simplified list of drags that keeps count of its length. A solution is held undone, so that it grows at its end.
struct Trail {
    measure: Measure,
    drags: PathBuilder,
    length: Length,
}

impl Trail {
    /// It has room for all the game's moves besides.
    fn undoing(solution: &Path, game: &Game) -> Fallible<Self> {
        let (shape, measure) = (game.first.shape, game.first.measure);
        let mut drags = PathBuilder::new(shape, solution.drags().len() + game.moves.len())?;
        solution.drags().rev().try_for_each(|drag| drags.push(drag.inverse()))?;
        Ok(Self { measure, drags, length: measure.of(solution) })
    }

    fn push(&mut self, Played { drag, period }: Played) -> Fallible<()> {
        let [before, after] =
            self.drags.net_turns(drag, period).map(|amount| self.measure.cost(amount) as usize);
        self.length = Length(self.length.0 + after - before);
        self.drags.push_with_period(drag, period)
    }
}
