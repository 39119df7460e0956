//! Reads the game that a command is given.
