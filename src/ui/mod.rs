//! The GTK window.
