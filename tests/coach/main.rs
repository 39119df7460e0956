//! The coach: its facts against a simple reference, and its reviews.

mod claims;
mod facts;
mod reasons;
mod results;
mod review;
mod reviewing;
mod stored;
mod swap_rule;
mod teaching;
mod truth;
