//! The chance after every move of a position.

use crate::coach::Chance;
use crate::coach::opening::first_stones;
use crate::engine::network::Network;
use crate::engine::openings::Openings;
use crate::engine::search::{Candidate, Searcher, Verdict};
use crate::engine::{Limit, StopFlag};
use crate::game::{Cell, Position};

/// The search gives every move the same number of visits, and stops at this many cells' worth of work.
const EFFORT: usize = 1_500_000;
const MOST_VISITS: usize = 128;
/// A large board takes seconds for one visit to each move, so its map fills in by this much work at a time.
const EFFORT_BETWEEN_REPORTS: usize = 100_000;
/// A move that loses this much chance against the best one is as cold as any.
const COLDEST_LOSS: f32 = 0.3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeatMap {
    pub moves: Vec<Heat>,
    /// Whether these are first moves, from the table of openings.
    pub is_of_openings: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heat {
    pub cell: Cell,
    /// The mover's chance after the move, if the opponent does not swap.
    pub chance: Chance,
    /// From 0 for a poor move to 1 for the best, under the position's rule.
    pub warmth: f32,
    /// Whether it is among the most even first moves.
    pub is_fair: bool,
}

impl HeatMap {
    /// Reports ever better maps, until its effort is spent or `stop` is raised.
    pub fn run(position: &Position, stop: &StopFlag, mut report: impl FnMut(HeatMap)) {
        let Ok(network) = Network::shipped() else { return };
        let (board, area) = (&position.board, position.size().area());
        if board.stone_count() == 0 {
            let openings =
                Openings::of(board.size(), position.to_move, &Limit::after(Default::default()));
            let (choices, fair) = (first_stones(&network, position), openings.fair());
            let best = choices.first().map_or(0.0, |best| best.chance.estimate);
            let moves = choices.iter().map(|choice| {
                let opening = openings.all()[board.size().index(choice.cell())];
                let proven = opening.is_proven.then_some(opening.is_worth_swapping());
                Heat {
                    cell: opening.cell,
                    chance: Chance { estimate: opening.chance, proven },
                    warmth: warmth(best - choice.chance.estimate),
                    // On a rectangle the shape decides, and no first move is any fairer than the rest.
                    is_fair: board.size().is_square()
                        && fair.iter().any(|it| it.cell == opening.cell),
                }
            });
            return report(HeatMap { moves: moves.collect(), is_of_openings: true });
        }
        let free: Vec<Cell> = board.size().cells().filter(|&cell| board.is_free(cell)).collect();
        let mut searcher = Searcher::new(&network, 1, 0);
        searcher.look_at(board, position.to_move);
        let mut unreported = 0;
        for round in 1..=(EFFORT / (area * free.len().max(1))).clamp(1, MOST_VISITS) {
            for &cell in &free {
                if stop.is_raised() {
                    return;
                }
                searcher.try_move(cell);
                unreported += area;
                if round == 1 && unreported > EFFORT_BETWEEN_REPORTS {
                    report(HeatMap::of_search(&searcher.candidates()));
                    unreported = 0;
                }
            }
            if round.is_power_of_two() {
                report(HeatMap::of_search(&searcher.candidates()));
            }
        }
        report(HeatMap::of_search(&searcher.candidates()));
    }

    fn of_search(candidates: &[Candidate]) -> HeatMap {
        let chance = |it: &Candidate| Chance {
            estimate: (it.value + 1.0) / 2.0,
            proven: it.verdict.map(|verdict| matches!(verdict, Verdict::Win(_))),
        };
        let searched = || candidates.iter().filter(|it| it.visits > 0 || it.verdict.is_some());
        let best = searched().map(|it| chance(it).value()).fold(0.0, f32::max);
        // Where every move is poor, the best of them must not glow like a winning one.
        let heat = |it: &Candidate| {
            let loss = (best - chance(it).value()).max(COLDEST_LOSS - chance(it).value());
            Heat { cell: it.cell, chance: chance(it), warmth: warmth(loss), is_fair: false }
        };
        HeatMap { moves: searched().map(heat).collect(), is_of_openings: false }
    }
}

fn warmth(loss: f32) -> f32 {
    (1.0 - loss / COLDEST_LOSS).clamp(0.0, 1.0)
}
