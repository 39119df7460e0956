//! What is drawn on the board of an exercise.

use crate::coach::{Goal, Links};
use crate::game::Move;
use crate::learn::{Exercise, Stage};
use crate::render::Overlay;

pub(super) fn marks_of(exercise: &Exercise) -> Overlay {
    let (task, board) = (&exercise.task, &exercise.position().board);
    let learner = task.position.to_move;
    match exercise.stage() {
        Stage::Asking | Stage::Unasked(_) => Overlay {
            outlined: task.shaded.iter().copied().filter(|_| exercise.is_at_start()).collect(),
            crossed: task.mistake().and_then(Move::cell),
            ..Overlay::default()
        },
        Stage::Checking(played) => Overlay {
            line: Some((learner, played.cell().into_iter().collect())),
            ..Overlay::default()
        },
        Stage::Refuted(played, refutation) => {
            Overlay::of_refutation(*played, refutation, learner, &task.learner)
        }
        Stage::Solved if task.goal == Goal::Bridges => {
            let links = Links::bridges(board, learner).into_iter().flat_map(|found| found.links);
            Overlay { links: links.map(|link| (link, learner)).collect(), ..Overlay::default() }
        }
        Stage::Solved => Overlay::default(),
    }
}
