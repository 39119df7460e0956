//! Wording of `hex-engine`'s matches and options.
