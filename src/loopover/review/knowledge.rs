//! What is known of each position of a game, and how a *finding*, which is a solution or a lower
//! bound of one position, reaches all the others.
//!
//! A solution of one position solves any other, once the game's moves between the two are played or
//! undone. Those moves may cancel against the solution and each other. A lower bound holds
//! elsewhere too, less the number of those moves. So each finding changes by at most 1 from one
//! position to the next, and so does the best of all findings. No finding is of use beyond a
//! position that is solved.

use super::game::{Game, Played};
use crate::loopover::model::{Board, Drag, Length, Measure, Path, PathBuilder};
use crate::memory::{Fallible, TryGrow, collected};

#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) best: Length,
    pub(super) lower_bound: Length,
    /// The first drag of the best solution.
    pub(super) first_drag: Option<Drag>,
    /// The index in `findings` of the one that the best solution comes from.
    finding: Option<usize>,
}

/// A solution that was the best of its position when it was found.
struct Finding {
    /// Emptied, to free its memory, once `users` is 0.
    solution: Path,
    position: usize,
    /// How many positions get their best solution from this finding.
    users: usize,
}

pub(super) struct Knowledge<'a> {
    game: &'a Game,
    pub(super) positions: Vec<Known>,
    findings: Vec<Finding>,
}

impl<'a> Knowledge<'a> {
    /// Until `learn` is called, each best length is infinite.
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
        let mut undone = MeasuredPath::undoing(&finding.solution, self.game)?;
        self.game
            .moves_between(finding.position, position)
            .try_for_each(|(played, _)| undone.push(played))?;
        Ok(undone.drags.finish().inverse())
    }

    /// Passes a solution and a lower bound of one position on to the others. All memory is set
    /// aside first, so that a failure changes nothing.
    pub(super) fn learn(
        &mut self,
        position: usize,
        solution: Path,
        lower_bound: Length,
    ) -> Fallible<()> {
        let game = self.game;
        let empty = &Path::default();
        // `undone` is the solution of the position reached, undone. `away` is the game's moves from
        // `position` to there. Each direction along the game has its own pair.
        let new_paths = || {
            let undone = MeasuredPath::undoing(&solution, game)?;
            let away = MeasuredPath::undoing(empty, game)?;
            Fallible::Ok((undone, away))
        };
        let directions = [(0, new_paths()?), (game.moves.len(), new_paths()?)];
        self.findings.try_push(Finding { solution, position, users: 0 })?;
        for (end, (mut undone, mut away)) in directions {
            self.update(position, &undone, lower_bound);
            for (played, reached) in game
                .moves_between(position, end)
                .take_while(|&(_, reached)| !game.is_solved[reached])
            {
                undone.push(played)?;
                away.push(played)?;
                self.update(reached, &undone, Length(lower_bound.0.saturating_sub(away.length.0)));
            }
        }
        self.findings.pop_if(|finding| finding.users == 0);
        Ok(())
    }

    /// Keeps `lower_bound`, and the newest finding, wherever they improve on what is known of
    /// `position`. `undone` is that finding's solution of `position`, undone.
    fn update(&mut self, position: usize, undone: &MeasuredPath, lower_bound: Length) {
        let known = &mut self.positions[position];
        let newest = self.findings.len() - 1;
        known.lower_bound = known.lower_bound.max(lower_bound);
        if undone.length >= known.best {
            return;
        }
        known.best = undone.length;
        known.first_drag = undone.drags.last().map(Drag::inverse);
        self.findings[newest].users += 1;
        if let Some(old) = known.finding.replace(newest).map(|old| &mut self.findings[old]) {
            old.users -= 1;
            if old.users == 0 {
                old.solution = Path::default();
            }
        }
    }
}

/// A simplified list of drags that keeps count of its length. A solution is held undone, so that a
/// move before its start is a push at the end of the list.
struct MeasuredPath {
    measure: Measure,
    drags: PathBuilder,
    length: Length,
}

impl MeasuredPath {
    /// `solution` undone, with room for all the game's moves besides, so that `push` never
    /// allocates.
    fn undoing(solution: &Path, game: &Game) -> Fallible<Self> {
        let Board { shape, measure, .. } = game.first;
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
