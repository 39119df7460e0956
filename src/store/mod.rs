//! The autosave and the recent games.
