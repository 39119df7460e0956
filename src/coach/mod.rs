//! The coach. It returns facts and figures, which `text::coach` puts into words.
//!
//! | Module | Job |
//! |---|---|
//! | `appraisal` | how a position stands, by the search and the solver |
//! | `links`, `threats` | facts about a position: safe connections, and where one must play |
//! | `reason`, `explain`, `mistake_kind` | the fact that explains a move, how it is found, and its kind |
//! | `hint`, `analysis` | help while playing |
//! | `opening` | the first stone and the swap, from the engine's table |
//! | `turns` | the moves of a line, with the rule and the person behind each |
//! | `effort`, `judgement`, `judge`, `comparison` | the work for one move, the scale of verdicts, the searches, and what follows from them |
//! | `resistance`, `playouts` | the judging of a move in a game that is lost in theory |
//! | `review`, `stored`, `report` | a whole line judged, kept in the game, and read back |
//! | `highlights` | what a review leads with |
//! | `ruling`, `objection`, `learner` | the answer to a move in an exercise or a teaching game, and who hears it |

pub mod analysis;
mod appraisal;
mod comparison;
mod effort;
mod explain;
mod highlights;
mod hint;
mod judge;
mod judgement;
mod learner;
mod links;
mod mistake_kind;
mod objection;
mod opening;
mod playouts;
mod reason;
mod report;
mod resistance;
mod review;
mod ruling;
mod stored;
mod threats;
mod turns;

pub use analysis::Analysis;
pub use appraisal::{Chance, Choice};
pub use effort::Effort;
pub use explain::BadMove;
pub use highlights::Highlights;
pub use hint::{Hint, hint};
pub use judgement::{Judgement, Praise, Verdict};
pub use learner::Learner;
pub use links::{End, Link, Links};
pub use mistake_kind::MistakeKind;
pub use objection::{Objection, check_move};
pub use reason::{Block, DoubleThreat, Junction, Ladder, Reason, Reply, Threat};
pub use report::{Conclusion, Entry, Person, Report};
pub use review::Review;
pub(crate) use ruling::Standard;
pub use ruling::{Attempt, Goal, Refutation, Ruling};
pub use threats::{Survey, winning_moves};
pub use turns::{Exemption, SwapRule};
