//! Finds the fact that explains a move. Where there is none, none is given.
//!
//! | Module | Job |
//! |---|---|
//! | `patterns`, `route`, `ladder` | what can be read off one board |
//! | `gains` | what one new stone brings together |
//! | `connections`, `forcing`, `placement` | the faults of a move: by its links, its threats and its place |
//! | `merit` | what speaks for a move |

mod connections;
mod forcing;
mod gains;
mod ladder;
mod merit;
mod patterns;
mod placement;
mod route;

use self::gains::{LinkCache, double_threats, edge_links, escapes, joins};
pub(super) use self::merit::{merit, plain_merit};
pub(super) use self::patterns::is_inside_bridge;
pub(super) use self::placement::is_wasted;
use super::Reason;
use crate::engine::Limit;
use crate::game::{Board, Cell, Color, Position};

/// A stone that is known to be bad, with what is known about it.
#[derive(Clone, Copy)]
pub struct BadMove<'a> {
    pub position: &'a Position,
    pub played: Cell,
    /// The better move, and the play expected after it.
    pub better: &'a [Cell],
    /// Whether the better move is proven to win.
    pub better_wins: bool,
    /// The opponent's best answer to the move that was played.
    pub answer: Option<Cell>,
}

/// The two moves side by side.
struct Contrast<'a> {
    bad_move: BadMove<'a>,
    board: &'a Board,
    mover: Color,
    played: Cell,
    best: Cell,
    answer: Option<Cell>,
    after_played: Board,
    after_best: Board,
    cache: LinkCache,
}

/// The plainest facts come first, and among the others those that name a technique.
const FAULTS: &[fn(&Contrast) -> Option<Reason>] = &[
    |it| it.board.would_win(it.best, it.mover).then_some(Reason::WinAtOnce(it.best)),
    |it| it.loss_at_once(),
    |it| it.attacked_bridge(),
    |it| it.dead_cell(),
    |it| it.own_edge(),
    |it| it.already_joined(),
    |it| it.ladder_without_escape(),
    |it| it.missed(escapes).map(Reason::Escape),
    |it| it.conceded(escapes).map(Reason::ConcedesEscape),
    |it| it.blocked_too_close(),
    |it| it.far_from_fight(),
    |it| it.futile_block(),
    |it| it.conceded(double_threats).map(Reason::ConcedesDoubleThreat),
    |it| it.missed(double_threats).map(Reason::DoubleThreat),
    |it| it.conceded(edge_links).map(Reason::Concedes),
    |it| it.missed(edge_links).map(Reason::Connects),
    |it| it.short_step(),
    |it| it.overreach(),
    |it| it.conceded(joins).map(Reason::ConcedesJoin),
    |it| it.missed(joins).map(Reason::Joins),
    |it| it.blocked_too_far(),
    |it| it.forestalled(joins).map(Reason::Cuts),
    |it| it.forestalled(edge_links).map(Reason::Forestalls),
    |it| it.must_play(),
    |it| it.blocked_threat(),
    |it| it.missed_intrusion(),
    |it| it.open_route(),
    |it| it.missed_block(),
    |it| it.missed_threat(),
    |it| (it.answer == Some(it.best)).then_some(Reason::KeyCell(it.best)),
    |it| it.off_route(),
    |it| it.bad_move.better_wins.then_some(Reason::ProvenWin(it.best)),
];

impl<'a> BadMove<'a> {
    /// Every fact in which the move is worse than the better one, the most telling first. Each is
    /// computed only when it is asked for.
    pub fn faults(self, limit: &Limit) -> impl Iterator<Item = Reason> + use<'a> {
        let contrast = self.contrast(limit);
        FAULTS.iter().filter_map(move |find| {
            let contrast = contrast.as_ref()?;
            // A search that was cut short may have missed a link that makes the fact untrue.
            find(contrast).filter(|_| !contrast.cache.limit.is_reached())
        })
    }

    fn contrast(self, limit: &Limit) -> Option<Contrast<'a>> {
        let (board, mover, played) = (&self.position.board, self.position.to_move, self.played);
        let best = *self.better.first().filter(|&&best| best != played)?;
        let (after_played, after_best) = (board.with(played, mover), board.with(best, mover));
        let (answer, cache) = (self.answer, LinkCache::new(limit));
        after_played.winner().is_none().then_some(Contrast {
            bad_move: self,
            board,
            mover,
            played,
            best,
            answer,
            after_played,
            after_best,
            cache,
        })
    }
}
