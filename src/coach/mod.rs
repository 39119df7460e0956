//! The coach. It returns facts and figures, which `text::coach` puts into words.
//!
//! | Module | Job |
//! |---|---|
//! | `appraisal` | how a position stands, by the search and the solver |
//! | `links`, `threats` | facts about a position: safe connections, and where one must play |
//! | `reason` | the fact that explains a good or a bad move |
//! | `hint`, `analysis` | help while playing |
//! | `judgement`, `review`, `report` | one move judged, a whole line judged, and the result read back |
//! | `exercise`, `ruling` | a position to solve, and the answer to each attempt |
//! | `lessons`, `puzzles` | the exercises in `data/`, and the checks of their claims |
//! | `progress`, `rating` | what the learner has achieved |

mod analysis;
mod appraisal;
mod exercise;
mod hint;
mod judgement;
pub mod lessons;
mod links;
mod progress;
pub mod puzzles;
pub mod rating;
mod reason;
mod report;
mod review;
mod ruling;
mod threats;

pub use analysis::{analyse, analyse_with_engine};
pub use appraisal::{Chance, Choice};
pub use exercise::{Exercise, Goal, Source, Stage, Task};
pub use hint::{Hint, hint};
pub use judgement::{Judgement, Verdict};
pub use links::{End, Link, Links};
pub use progress::{Achievement, Progress, RatedGame};
pub use reason::Reason;
pub use report::{Entry, Report};
pub use review::review;
pub use ruling::{Attempt, Refutation, Ruling};
pub use threats::{Survey, winning_moves};
