//! The coach: its facts against a simple reference, its reviews, and its exercises.

mod exercises;
mod facts;
mod progress;
mod review;
mod truth;
