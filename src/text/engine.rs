//! Wording about the computer players.
