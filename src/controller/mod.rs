//! The window's state machine.
