//! The Learn page, lessons and puzzles.
