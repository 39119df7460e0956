//! What one move of the user's choice would lead to.

use std::time::Duration;

use crate::coach::Choice;
use crate::coach::appraisal::Appraiser;
use crate::coach::opening::first_stones;
use crate::engine::network::Network;
use crate::engine::{Limit, StopFlag};
use crate::game::{Cell, Move, Position};

/// A quick answer first, and then better ones.
const MILLISECONDS: [u64; 3] = [150, 600, 2400];

/// Reports the mover's chance after a stone on a free `cell`, and the play that would follow.
pub fn ask_about(position: &Position, cell: Cell, stop: &StopFlag, mut report: impl FnMut(Choice)) {
    let mut after = position.clone().with_swap_rule(false);
    let (Ok(network), Ok(())) = (Network::shipped(), after.play(Move::Place(cell))) else { return };
    let openings = (position.board.stone_count() == 0).then(|| first_stones(&network, position));
    let tabled = openings.into_iter().flatten().find(|choice| choice.cell() == cell);
    let (mut appraiser, limit) = (Appraiser::new(&network, 1), Limit::new(None, stop.clone()));
    for time in MILLISECONDS.map(Duration::from_millis) {
        let appraisal = appraiser.appraise(&after, time, &limit);
        let answer = appraisal.choices.first().map_or(&[][..], |best| &best.line);
        let chance = tabled.as_ref().map_or(appraisal.chance.opposite(), |choice| choice.chance);
        report(Choice { line: [&[cell], answer].concat(), chance, visits: 0 });
        if appraisal.chance.proven.is_some() || stop.is_raised() {
            return;
        }
    }
}
