//! The kernel for every processor: NEON on ARM, SSE2 on x86-64, and plain loops elsewhere.

use bytemuck::cast;
use wide::{i16x8, i32x4, i32x8};

use super::Job;
use super::convolve::convolve;
use super::lanes::Lanes;
use crate::engine::network::activations::Pair;

pub(super) fn run(job: Job) {
    convolve::<_, 4>(Portable, job);
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

#[inline(always)]
fn as_sums(vector: i16x8) -> i32x4 {
    cast(vector)
}

macro_rules! operations {
    ($($name:ident($a:ident, $b:ident) => $result:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, $a: i16x8, $b: i16x8) -> i16x8 {
            $result
        }
    )*};
}

impl Lanes for Portable {
    type Vector = i16x8;

    operations! {
        and(a, b) => a & b,
        add(a, b) => a + b,
        saturating_add(a, b) => a.saturating_add(b),
        subtract(a, b) => a - b,
        min(a, b) => a.min(b),
        max(a, b) => a.max(b),
        multiply_low(a, b) => a * b,
        multiply_high(a, b) => a.mul_keep_high(b),
        add_sums(a, b) => cast(as_sums(a) + as_sums(b)),
        subtract_sums(a, b) => cast(as_sums(a) - as_sums(b)),
    }

    #[inline(always)]
    fn repeat(self, pair: Pair) -> i16x8 {
        cast(i32x4::splat(cast(pair)))
    }

    #[inline(always)]
    fn add_products(self, sums: i16x8, a: i16x8, b: i16x8) -> i16x8 {
        cast(as_sums(sums) + a.dot(b))
    }

    #[inline(always)]
    fn narrow(self, [first, second]: [i16x8; 2], places: u32) -> i16x8 {
        let ([a, c, e, g], [b, d, f, h]) = (as_sums(first).to_array(), as_sums(second).to_array());
        i16x8::from_i32x8_saturate(i32x8::from_array([a, b, c, d, e, f, g, h]) >> places)
    }
}
