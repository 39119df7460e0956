//! The pictures that go with the coach's reasons. Each outlines the cell that its sentence is about.

use super::Overlay;
use crate::coach::{Learner, Objection, Reason, Refutation};
use crate::game::{Cell, Color, Move};

impl Overlay {
    pub fn of_reason(reason: Option<&Reason>, mover: Color) -> Overlay {
        use Reason::*;
        let Some(reason) = reason else { return Overlay::default() };
        let (owner, cell) = (reason.owner(mover), reason.cell());
        let mut overlay = match cell.filter(|_| reason.names_answer()) {
            Some(answer) => Overlay::of_answer(answer, mover),
            None => Overlay { outlined: Vec::from_iter(cell), ..Overlay::default() },
        };
        overlay.links = reason.links().into_iter().map(|link| (link.clone(), owner)).collect();
        overlay.anchored = reason_stones(reason);
        match reason {
            MustPlay(region) => overlay.outlined.clone_from(region),
            OpenRoute(route) | OffRoute(route) => overlay.route = Some((owner, route.clone())),
            BlockedTooClose(reply) | BlockedTooFar(reply) => {
                overlay.arrow = Some([reply.stone, reply.answer]);
            }
            NoEscape(ladder) | Escape(ladder) | ConcedesEscape(ladder) => {
                let colors = [owner, !owner].into_iter().cycle();
                overlay.stones.extend(ladder.run.iter().copied().zip(colors));
            }
            DoubleThreat(double) | ConcedesDoubleThreat(double) => {
                overlay.stones.extend(double.threats.iter().map(|threat| (threat.cell, owner)));
            }
            Blocks(block) => overlay.arrow = Some([block.stone, block.cell]),
            BlockedThreat(junction) => overlay.outlined.push(junction.cell),
            Threatens(threat) => overlay.stones.push((threat.junction.cell, owner)),
            _ => {}
        }
        overlay
    }

    /// The picture for a wrong move in an exercise, which is not on the board.
    pub fn of_refutation(
        played: Move,
        refutation: &Refutation,
        mover: Color,
        learner: &Learner,
    ) -> Overlay {
        let (reason, line) = (refutation.reason.as_ref(), &refutation.line);
        if learner.is_beginner() {
            return Overlay::of_wrong_move(played, reason, line.first().copied(), mover);
        }
        let line = played.cell().into_iter().chain(line.iter().copied()).collect();
        Overlay {
            line: Some((mover, line)),
            stones: Vec::new(),
            ..Overlay::of_reason(reason, mover)
        }
    }

    /// The picture for a move that the coach stops, whether or not its stone is on the board.
    pub fn of_objection(objection: &Objection) -> Overlay {
        let Objection { played, ref reason, answer, mover, .. } = *objection;
        Overlay::of_wrong_move(played, reason.as_ref(), answer, mover)
    }

    fn of_wrong_move(
        played: Move,
        reason: Option<&Reason>,
        answer: Option<Cell>,
        mover: Color,
    ) -> Overlay {
        let mut overlay = match (reason, answer) {
            (None, Some(answer)) => Overlay::of_answer(answer, mover),
            _ => Overlay::of_reason(reason, mover),
        };
        overlay.stones.extend(played.cell().map(|cell| (cell, mover)));
        Overlay { crossed: played.cell(), anchored: Vec::new(), ..overlay }
    }

    fn of_answer(answer: Cell, mover: Color) -> Overlay {
        Overlay { outlined: vec![answer], stones: vec![(answer, !mover)], ..Overlay::default() }
    }
}

/// The stones on the board that the sentence names, and that the picture does not show otherwise.
fn reason_stones(reason: &Reason) -> Vec<Cell> {
    use Reason::*;
    match reason {
        Overreach(reply) => vec![reply.stone],
        Escape(ladder) | ConcedesEscape(ladder) => {
            Vec::from_iter(ladder.escape.filter(|&escape| escape != ladder.cell))
        }
        Joins(junction) | ConcedesJoin(junction) | Cuts(junction) | BlockedThreat(junction) => {
            junction.ends().iter().filter_map(|end| end.stone()).collect()
        }
        _ => Vec::new(),
    }
}
