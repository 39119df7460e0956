//! What a learner practises and achieves. The coach rules on each move of an exercise.
//!
//! | Module | Job |
//! |---|---|
//! | `exercise` | a position to solve, as a state machine |
//! | `lessons`, `puzzles` | the exercises in `data/`, and the checks of their claims |
//! | `progress`, `rating` | what the learner has achieved |

mod exercise;
pub mod lessons;
mod progress;
pub mod puzzles;
pub mod rating;

pub use exercise::{Exercise, Source, Stage, Task};
pub use progress::{Achievement, Progress, RatedGame};
pub use rating::Challenge;
