//! A position for the learner to solve, and where it comes from.

use super::Theme;
use super::diagram::fingerprint;
use crate::coach::{Entry, Goal, Learner, Standard};
use crate::game::{Cell, Move, Position};
use crate::record::{Game, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Lesson {
        lesson: usize,
        step: usize,
    },
    Puzzle {
        index: usize,
        series: Series,
    },
    /// An intrusion into this edge template.
    Template(usize),
    /// A move of the open game.
    Mistake(NodeId),
    /// A move of a game in the library.
    PastMistake,
    /// The position that the open record poses.
    Problem,
}

/// How a puzzle was chosen, which decides the one that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// For this step of the path.
    Path(usize),
    Daily,
    /// To suit the learner's rating, among all puzzles or those of a theme.
    Rated(Option<Theme>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub source: Source,
    pub position: Position,
    pub goal: Goal,
    /// Cells to draw attention to.
    pub shaded: Vec<Cell>,
    /// Whom the coach's corrections are worded for.
    pub learner: Learner,
    /// Whether the game is lost whatever the move, which can only make the opponent work harder.
    pub is_lost: bool,
    /// In a drill, the task's index and the number of tasks.
    pub place: Option<(usize, usize)>,
    /// The learner's moves and the replies by turns, followed for as long as the learner keeps to them.
    pub(super) script: Vec<Cell>,
    /// The first moves that are known to be right. A lesson lists those that follow its instruction.
    pub(super) first_moves: Vec<Move>,
    pub(super) standard: Standard,
}

impl Task {
    /// A position in which every move that wins is right.
    pub(super) fn to_win(source: Source, position: Position, goal: Goal) -> Task {
        Task {
            source,
            position,
            goal,
            shaded: Vec::new(),
            learner: Learner::Experienced,
            is_lost: false,
            place: None,
            script: Vec::new(),
            first_moves: Vec::new(),
            standard: Standard::Winning,
        }
    }

    /// A second try at a move that the review has judged.
    pub fn of_mistake(game: &Game, entry: &Entry) -> Option<Task> {
        let (best, is_lost) =
            entry.judgement.as_ref().and_then(|it| Some((it.best?, it.in_theory.is_some())))?;
        let position = Position { to_move: entry.mover, ..game.position(game.parent(entry.node)?) };
        Some(Task {
            is_lost,
            first_moves: vec![best],
            standard: Standard::Good {
                best,
                mistake: entry.played,
                swap_rule: game.info.swap_rule,
            },
            ..Task::to_win(Source::Mistake(entry.node), position, Goal::OneMove)
        })
    }

    /// A record's problem, to be won against the coach. Any winning move counts, not only the record's.
    pub fn of_problem(game: &Game) -> Option<Task> {
        Some(Task::to_win(Source::Problem, game.position(game.problem_start()?), Goal::Bridges))
    }

    /// The move that was played in the game, if this is a second try.
    pub fn mistake(&self) -> Option<Move> {
        match self.standard {
            Standard::Good { mistake, .. } => Some(mistake),
            Standard::Winning => None,
        }
    }

    /// The name under which spaced repetition knows the position.
    pub fn card_id(&self) -> String {
        let Position { board, to_move, .. } = &self.position;
        format!("{}-{}-{}", board.size().columns(), to_move.keyword(), fingerprint(board))
    }
}
