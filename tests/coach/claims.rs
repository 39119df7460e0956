//! Checks each reason against a simple reference. The benchmark shares it.

use hex_game::coach::{End, Junction, Ladder, Link, Links, Reason};
use hex_game::engine::Limit;
use hex_game::engine::solver::{Solver, SolverOptions};
use hex_game::game::{Board, Cell, Color};

use crate::truth::{are_joined, holds};

/// A move that was marked down, and the one that was called better.
pub struct Claim<'a> {
    pub board: &'a Board,
    pub mover: Color,
    pub played: Cell,
    pub best: Cell,
}

impl Claim<'_> {
    /// Whether the reason is true, and tells the two moves apart. What the solver cannot settle
    /// soon counts as true.
    pub fn is_true(&self, reason: &Reason) -> bool {
        use Reason::*;
        let Claim { board, mover, played, best } = *self;
        let (after, better) = (board.with(played, mover), board.with(best, mover));
        let touches = |one: Cell, other: Cell| one.distance(other) == 1;
        let is_opposing = |cell| board.get(cell) == Some(!mover);
        let names_best = reason.cell() == Some(best);
        let is_lost_after = |cell| !is_proven_winner(&board.with(cell, mover), !mover, mover);
        let is_fact = match reason {
            WinAtOnce(_) => better.winner() == Some(mover),
            LossAtOnce(cell) => {
                after.would_win(*cell, !mover) && better.winning_cell(!mover).is_none()
            }
            AttackedBridge(link) => self.is_attacked_bridge(link),
            DeadCell(cell) => {
                let [red, blue] = Color::BOTH.map(|color| board.with(*cell, color));
                let differs = |(next, winner): (Color, Color)| {
                    is_proven_winner(&red, next, winner) && is_proven_winner(&blue, next, !winner)
                };
                *cell == played
                    && !Color::BOTH.iter().any(|&n| Color::BOTH.iter().any(|&w| differs((n, w))))
            }
            AlreadyJoined(link) | FutileBlock(link) => {
                link.carrier.contains(&played)
                    && !link.carrier.contains(&best)
                    && holds(board, reason.owner(mover), link)
            }
            OwnEdge(cell) => {
                let is_on_edge = |cell| board.size().touches_edges(cell, mover).contains(&true);
                let is_idle = |(stone, owner): (Cell, Color)| {
                    !touches(stone, played) || owner == mover && is_on_edge(stone)
                };
                *cell == played && is_on_edge(played) && board.stones().all(is_idle)
            }
            NoEscape(ladder) => ladder.cell == played && !is_run_to_the_edge(board, mover, ladder),
            Escape(ladder) => has_escape(board, mover, ladder),
            ConcedesEscape(ladder) => has_escape(&after, !mover, ladder),
            DoubleThreat(double) | ConcedesDoubleThreat(double) => {
                let owner = reason.owner(mover);
                let board = if owner == mover { board } else { &after }.with(double.cell, owner);
                let [first, second] = &double.threats;
                double.threats.iter().all(|threat| is_threat(&board, owner, double.cell, threat))
                    && first.cells().all(|cell| second.cells().all(|other| other != cell))
            }
            BlockedTooClose(reply) | BlockedTooFar(reply) => {
                let is_too_close = matches!(reason, BlockedTooClose(_));
                let ends = [reply.answer, reply.stone].map(End::Stone);
                is_opposing(reply.stone)
                    && touches(played, reply.stone) == is_too_close
                    && touches(best, reply.stone) != is_too_close
                    && links(&after.with(reply.answer, !mover), !mover)
                        .is_none_or(|it| it.joins(ends))
            }
            Blocks(block) => is_opposing(block.stone) && block.stone.distance(best) <= 2,
            ShortStep(link) => {
                let steps_on = |(stone, owner)| owner == mover && touches(stone, played);
                link.carrier.len() == 2
                    && holds(&better, mover, link)
                    && board.stones().any(steps_on)
            }
            Overreach(reply) => {
                let to = |cell| [cell, reply.stone].map(End::Stone);
                !are_joined(&after, mover, to(played))
                    && reply.answer.distance(played) < reply.stone.distance(played)
                    && links(&better, mover).is_none_or(|it| it.joins(to(best)))
            }
            FarFromFight(stone) => {
                is_opposing(*stone) && stone.distance(best) <= 2 && stone.distance(played) > 2
            }
            MustPlay(region) => {
                region.contains(&best)
                    && !region.contains(&played)
                    && board.empty_cells().filter(|cell| !region.contains(cell)).all(is_lost_after)
            }
            Connects(link) => holds(&better, mover, link),
            Concedes(link) | Forestalls(link) => {
                let holds_on = |board: &Board| {
                    let cell = link.ends[0].stone().filter(|&cell| board.is_free(cell));
                    cell.is_some_and(|cell| holds(&board.with(cell, !mover), !mover, link))
                };
                holds_on(&after)
            }
            Joins(junction) => {
                is_junction(board, mover, junction) && !are_joined(&after, mover, junction.ends())
            }
            ConcedesJoin(junction) | Cuts(junction) => {
                is_junction(&after, !mover, junction) && !is_junction(&better, !mover, junction)
            }
            BlockedThreat(junction) => is_threat(&after, mover, played, junction),
            Threatens(threat) => is_threat(&better, mover, best, &threat.junction),
            Intrudes(link) => holds(board, !mover, link) && !link.carrier.contains(&played),
            OpenRoute(_) => missing_stones(&better, !mover) > missing_stones(&after, !mover),
            OffRoute(_) => {
                missing_stones(&better, mover) < missing_stones(&after, mover)
                    && missing_stones(&after, mover) == missing_stones(board, mover)
            }
            KeyCell(_) => names_best,
            ProvenWin(_) => !is_proven_winner(&better, !mover, !mover),
            WeakOpening(_) => board.stone_count() == 0 && is_lost_after(played),
            StrongOpening(_) => {
                board.stone_count() == 0 && !is_proven_winner(&after, !mover, !mover)
            }
            // These are about a swap, and this is a claim about two stones.
            WorthSwapping(_) | NotWorthSwapping(_) => false,
        };
        is_fact && (names_best || !reason.names_better_move())
    }

    fn is_attacked_bridge(&self, Link { ends, carrier }: &Link) -> bool {
        let Claim { board, mover, played, best } = *self;
        let was_a_bridge = board.size().neighbours(carrier[0]).any(|intruder| {
            let whole = Link { ends: *ends, carrier: vec![carrier[0], intruder] };
            board.get(intruder) == Some(!mover) && holds(&without(board, intruder), mover, &whole)
        });
        was_a_bridge
            && played != carrier[0]
            && !are_joined(&board.with(played, mover), mover, *ends)
            && links(&board.with(best, mover), mover).is_none_or(|links| links.joins(*ends))
    }
}

fn is_proven_winner(board: &Board, to_move: Color, color: Color) -> bool {
    let mut solver = Solver::new(SolverOptions { max_nodes: Some(300), ..Default::default() });
    solver.solve(board, to_move, &Limit::default()).is_some_and(|proof| proof.winner == color)
}

/// `None` once the game is over.
fn links(board: &Board, color: Color) -> Option<Links> {
    board.winner().is_none().then(|| Links::find(board, color, 22, &Limit::default()))
}

fn without(board: &Board, gone: Cell) -> Board {
    Board::with_stones(board.size(), board.stones().filter(|stone| stone.0 != gone))
}

fn is_junction(board: &Board, owner: Color, junction: &Junction) -> bool {
    let [first, second] = &junction.links;
    board.is_free(junction.cell)
        && !are_joined(board, owner, junction.ends())
        && first.carrier.iter().all(|cell| !second.carrier.contains(cell))
        && junction.links.iter().all(|link| holds(&board.with(junction.cell, owner), owner, link))
}

fn is_threat(board: &Board, owner: Color, stone: Cell, junction: &Junction) -> bool {
    junction.ends().contains(&End::Stone(stone)) && is_junction(board, owner, junction)
}

/// Plays the ladder out, and tells whether the head is safely connected after one of its pushes.
fn is_run_to_the_edge(board: &Board, owner: Color, ladder: &Ladder) -> bool {
    let line = |cell: Cell| if owner == Color::Red { cell.row() } else { cell.column() };
    let edge =
        if line(ladder.run[1]) < line(ladder.head) { End::FirstEdge } else { End::SecondEdge };
    let mut board = board.clone();
    ladder.run.chunks(2).any(|rung| {
        board.place(rung[0], owner);
        let is_there = match links(&board, owner) {
            Some(links) => links.joins([End::Stone(ladder.head), edge]),
            None => board.winner() == Some(owner),
        };
        rung[1..].iter().for_each(|&block| board.place(block, !owner));
        is_there
    })
}

fn has_escape(board: &Board, owner: Color, ladder: &Ladder) -> bool {
    let Some(escape) = ladder.escape else { return false };
    let board = if escape == ladder.cell { &board.with(escape, owner) } else { board };
    board.get(escape) == Some(owner) && is_run_to_the_edge(board, owner, ladder)
}

/// The fewest stones for a chain of contacts and bridges, by relaxing every pair of cells.
fn missing_stones(board: &Board, color: Color) -> usize {
    const NONE: usize = 10_000;
    let size = board.size();
    let free_around = |cell| size.neighbours(cell).filter(|&next| board.is_free(next));
    let reaches = |cell, edge: usize| {
        let is_on_edge = |cell| size.touches_edges(cell, color)[edge];
        is_on_edge(cell) || free_around(cell).filter(|&next| is_on_edge(next)).count() == 2
    };
    let is_linked = |one: Cell, other: Cell| match one.distance(other) {
        2 => free_around(one).filter(|next| next.distance(other) == 1).count() == 2,
        distance => distance == 1,
    };
    let cost = |cell| board.get(cell).map_or(1, |owner| if owner == color { 0 } else { NONE });
    let mut needed: Vec<usize> =
        size.cells().map(|cell| if reaches(cell, 0) { cost(cell) } else { NONE }).collect();
    loop {
        let relaxed = |cell| {
            let linked = size.cells().filter(|&other| is_linked(cell, other));
            let through = linked.map(|other| needed[size.index(other)] + cost(cell));
            through.fold(needed[size.index(cell)], usize::min)
        };
        let next: Vec<usize> = size.cells().map(relaxed).collect();
        if next == needed {
            let ends = size.cells().filter(|&cell| reaches(cell, 1));
            return ends.map(|cell| needed[size.index(cell)]).fold(NONE, usize::min);
        }
        needed = next;
    }
}
