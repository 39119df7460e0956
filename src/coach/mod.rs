//! The coach. It returns facts and figures, which `text::coach` puts into words.
//!
//! | Module | Job |
//! |---|---|
//! | `appraisal` | how a position stands, by the search and the solver |
//! | `links`, `threats` | facts about a position: safe connections, and where one must play |
//! | `reason` | the fact that explains a good or a bad move |
//! | `hint`, `analysis` | help while playing |
//! | `opening` | the first stone and the swap, from the engine's table |
//! | `turns` | the moves of a line, with the rule and the person behind each |
//! | `effort`, `judgement`, `judge` | the work for one move, the scale of verdicts, and the judging |
//! | `review`, `stored`, `report` | a whole line judged, kept in the game, and read back |
//! | `ruling` | the answer to a move in an exercise |

pub mod analysis;
mod appraisal;
mod effort;
mod hint;
mod judge;
mod judgement;
mod learner;
mod links;
mod objection;
mod opening;
mod reason;
mod report;
mod review;
mod ruling;
mod stored;
mod threats;
mod turns;

pub use analysis::Analysis;
pub use appraisal::{Chance, Choice};
pub use effort::Effort;
pub use hint::{Hint, hint};
pub use judgement::{Judgement, Verdict};
pub use learner::Learner;
pub use links::{End, Link, Links};
pub use objection::{Objection, check_move};
pub use reason::Reason;
pub use report::{Conclusion, Entry, Person, Report};
pub use review::Review;
pub(crate) use ruling::Standard;
pub use ruling::{Attempt, Goal, Refutation, Ruling};
pub use threats::{Survey, winning_moves};
pub use turns::{Exemption, SwapRule};
