//! Wording about records and stored games.
