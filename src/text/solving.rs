//! Wording about proofs.
