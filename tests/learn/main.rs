//! Lessons, puzzles, practice and the stored progress.

mod exercises;
mod progress;
