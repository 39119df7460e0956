//! The game tree, and the formats in which games are shared.
