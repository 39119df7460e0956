//! The convolution, once for each instruction set. All give the same integers.

mod portable;
#[cfg(target_arch = "x86_64")]
mod tiles;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::grid::Grid;
use super::layers::Convolution;

/// One layer's work: `output = max(0, convolution(input) + bias + skip)` on every cell. The buffers
/// hold each slot's channels together, and their blank slots stay zero.
pub(super) struct Job<'a> {
    pub grid: &'a Grid,
    pub layer: &'a Convolution,
    pub bias: &'a [i32],
    pub input: &'a [i16],
    pub skip: Option<&'a [i16]>,
    pub output: &'a mut [i16],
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
