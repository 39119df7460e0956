//! The coach: its facts against a simple reference, and its reviews.

mod facts;
mod results;
mod review;
mod reviewing;
mod stored;
mod swap_rule;
mod truth;
