//! The policy and value network: a residual tower of seven-tap convolutions in 16-bit integers.
//!
//! `training/model.py` is the same network in floating point.

mod activations;
mod convolution;
mod distance;
mod evaluator;
mod features;
mod grid;
mod kernel;
mod layers;
mod symmetry;
#[cfg(test)]
mod tests;
mod weights;

pub use evaluator::{Evaluation, Evaluator, softmax};
pub use features::{Features, PLANES};
pub use grid::View;
pub use kernel::Kernel;
pub use weights::{Network, WeightsError};
