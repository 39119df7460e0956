//! The convolution, once for each instruction set. All give the same integers.

mod convolve;
mod lanes;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use self::convolve::Scratch;
use super::activations::{Layout, Strip};
use super::convolution::Convolution;

/// One layer's work: `output = convolution(input) + bias + skip` on every cell, within the ceiling.
/// What lies off the board stays zero.
pub(super) struct Job<'a> {
    pub layout: &'a Layout,
    pub layer: &'a Convolution,
    pub bias: &'a [i32],
    pub input: &'a [Strip],
    pub skip: Option<&'a [Strip]>,
    /// Whether the output then goes through the hard swish.
    pub activates: bool,
    pub output: &'a mut [Strip],
    pub scratch: &'a mut Scratch,
}

/// A convolution routine that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    run: fn(Job),
}

impl Kernel {
    pub const PORTABLE: Kernel = Kernel { name: "portable", run: portable::run };

    /// From the slowest to the fastest.
    pub fn available() -> Vec<Kernel> {
        let kernels = std::iter::once(Kernel::PORTABLE);
        #[cfg(target_arch = "x86_64")]
        let kernels = kernels.chain(x86::available());
        kernels.collect()
    }

    pub fn fastest() -> Kernel {
        Kernel::available().pop().unwrap_or(Kernel::PORTABLE)
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn run(self, job: Job) {
        (self.run)(job);
    }
}
