//! Games against a friend: the protocol without I/O, the links, and two real processes.

#[cfg(feature = "remote")]
mod bots;
mod faults;
mod links;
#[cfg(feature = "remote")]
mod processes;
mod simulation;
mod table;
