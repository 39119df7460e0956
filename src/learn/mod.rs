//! What a learner practises and achieves. The coach rules on each move of an exercise.
//!
//! | Module | Job |
//! |---|---|
//! | `task`, `exercise` | a position to solve, and the state machine for solving it |
//! | `lessons`, `puzzles`, `templates` | the exercises in `data/`, and the checks of their claims |
//! | `day`, `progress`, `rating` | what the learner has achieved, and when |
//! | `path`, `selection`, `repetition` | what to do next: a step, a puzzle, or today's practice |

mod day;
mod diagram;
mod exercise;
pub mod lessons;
pub mod path;
mod progress;
pub mod puzzles;
pub mod rating;
pub mod repetition;
pub mod selection;
mod task;
pub mod templates;
mod theme;

pub use day::Day;
pub use exercise::{Exercise, Stage};
pub use progress::{Achievement, Card, Outcome, PlayedGame, Progress, PuzzleTry};
pub use rating::{Challenge, Rating};
pub use selection::Next;
pub use task::{Series, Source, Task};
pub use theme::Theme;
