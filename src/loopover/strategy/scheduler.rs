//! One round: the methods run in order of their estimates, for as long as one may beat the best
//! solution.

use crate::loopover::methods::shared::method::{Budget, Method};
use crate::loopover::methods::shared::task::Task;
use crate::loopover::search::{Poll, Search, Step};
use crate::memory::collected;

/// The work for each method in rounds 2 to 9. Later rounds, which only a search for the shortest
/// reaches, repeat the last with fresh seeds. Work is counted, never timed.
const ROUND_WORK: [u64; 8] = [
    500_000,
    3_000_000,
    18_000_000,
    150_000_000,
    250_000_000,
    500_000_000,
    1_200_000_000,
    7_500_000_000,
];

/// A board with fewer tiles soon has a solution near the shortest, so its work is scaled by
/// `(tiles / FULL_WORK_TILES)²`.
const FULL_WORK_TILES: u64 = 36;

/// The work for each method in a round. Rounds are numbered from 2.
pub(crate) fn round_work(round: u64, tiles: usize) -> u64 {
    let index = (round - 2).min(ROUND_WORK.len() as u64 - 1);
    let work = ROUND_WORK[index as usize];
    work * FULL_WORK_TILES.min(tiles as u64).pow(2) / FULL_WORK_TILES.pow(2)
}

/// Each method runs once at most.
pub(super) fn run_round(
    methods: &mut [&mut dyn Method],
    task: &Task<'_>,
    budget: Budget,
    search: &mut Search<'_>,
) -> Step {
    let mut waiting = collected(methods.iter_mut())?;
    loop {
        search.poll()?;
        let estimates = waiting
            .iter()
            .enumerate()
            .filter_map(|(index, method)| Some((method.estimate(task, budget, search)?, index)));
        match estimates.min() {
            Some((estimate, index)) if estimate < search.best() => {
                waiting.remove(index).run(task, budget, search)?;
            }
            _ => return Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::loopover::methods::belts;
    use crate::loopover::model::{Board, Goal, Length, Matched, Measure, Path, Shape};

    /// A method that adds its name to `ran`, and offers its solution if it has one.
    struct Fake<'a> {
        name: char,
        estimate: Option<usize>,
        solution: Option<Path>,
        ran: &'a RefCell<String>,
    }

    impl Method for Fake<'_> {
        fn estimate(&self, _: &Task<'_>, _: Budget, _: &Search<'_>) -> Option<Length> {
            self.estimate.map(Length)
        }

        fn run(&mut self, _: &Task<'_>, _: Budget, search: &mut Search<'_>) -> Step {
            self.ran.borrow_mut().push(self.name);
            self.solution.take().map_or(Ok(()), |path| search.offer(path).map(drop))
        }
    }

    #[test]
    fn methods_run_by_their_estimates_while_those_beat_the_best() {
        let tiles = Matched::shuffled(Shape { rows: 6, columns: 6 }, 1);
        let board = Board::new(Goal::Distinct(tiles.clone()), Measure::Shifts);
        let mut solutions =
            [belts::solve(&tiles), belts::solve(&tiles.inverse().unwrap()).map(Path::inverse)]
                .map(Result::unwrap);
        solutions.sort_by_key(|path| board.measure.of(path));
        let [Length(short), Length(long)] = solutions.each_ref().map(|path| board.measure.of(path));
        assert!(short < long);

        let [shorter, longer] = solutions;
        let ran = &RefCell::default();
        let fake = |name, estimate| Fake { name, estimate, solution: None, ran };
        let methods: &mut [&mut dyn Method] = &mut [
            &mut fake('x', None),
            &mut fake('y', Some(short)),
            &mut fake('c', Some(short - 1)),
            &mut Fake { solution: Some(shorter), ..fake('a', Some(1)) },
            &mut fake('b', Some(1)),
        ];
        Search::unwatched(&board, longer, |mut search| {
            let task = Task::new(&board, false, &mut search.meter()).unwrap();
            run_round(methods, &task, Budget { work: 1, round: 2 }, &mut search).unwrap();
            assert_eq!((ran.take(), search.best()), ("abc".into(), Length(short)));
        });
    }

    #[test]
    fn rounds_past_the_last_effort_repeat_its_work() {
        assert!(round_work(8, 36) < round_work(9, 36));
        assert_eq!([round_work(10, 36), round_work(u64::MAX, 4096)], [round_work(9, 36); 2]);
    }
}
