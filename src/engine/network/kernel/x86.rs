//! The AVX2 and AVX-512 kernels.
//!
//! The `unsafe` blocks call instructions that the processor may lack. `Avx2` and `Avx512` are
//! private, and made only by the functions that [`available`] hands out after detecting their features.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::convolve::convolve;
use super::lanes::Lanes;
use super::{Job, Kernel};
use crate::engine::network::activations::Pair;
use crate::engine::network::symmetry::SYMMETRIES;

pub(super) fn available() -> impl Iterator<Item = Kernel> {
    let has_avx2 = is_x86_feature_detected!("avx2");
    let has_avx512 =
        has_avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    let has_vnni = has_avx512 && is_x86_feature_detected!("avx512vnni");
    [
        // SAFETY: offered only where AVX2 was detected.
        has_avx2.then_some(Kernel { name: "avx2", run: |job| unsafe { run_avx2(job) } }),
        // SAFETY: offered only where AVX-512 F and BW were detected.
        has_avx512.then_some(Kernel { name: "avx512", run: |job| unsafe { run_avx512(job) } }),
        // SAFETY: offered only where AVX-512 F, BW and VNNI were detected.
        has_vnni.then_some(Kernel { name: "avx512-vnni", run: |job| unsafe { run_vnni(job) } }),
    ]
    .into_iter()
    .flatten()
}

#[target_feature(enable = "avx2")]
fn run_avx2(job: Job) {
    convolve::<_, 4>(Avx2, job);
}

#[target_feature(enable = "avx512f,avx512bw")]
fn run_avx512(job: Job) {
    convolve_wide(Avx512::<false>, job);
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn run_vnni(job: Job) {
    convolve_wide(Avx512::<true>, job);
}

/// With 32 registers, more sums fit.
#[inline(always)]
fn convolve_wide(lanes: impl Lanes, job: Job) {
    if job.bias.len().is_multiple_of(12 * SYMMETRIES) {
        convolve::<_, 12>(lanes, job);
    } else {
        convolve::<_, 4>(lanes, job);
    }
}

/// The methods that are one instruction each.
macro_rules! instructions {
    ($($name:ident: $instruction:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            // SAFETY: `self` exists, so the processor has its instruction set.
            unsafe { $instruction(a, b) }
        }
    )*};
}

#[derive(Clone, Copy)]
struct Avx2;

impl Lanes for Avx2 {
    type Vector = __m256i;

    instructions! {
        and: _mm256_and_si256,
        add: _mm256_add_epi16,
        saturating_add: _mm256_adds_epi16,
        subtract: _mm256_sub_epi16,
        min: _mm256_min_epi16,
        max: _mm256_max_epi16,
        multiply_low: _mm256_mullo_epi16,
        multiply_high: _mm256_mulhi_epi16,
        add_sums: _mm256_add_epi32,
        subtract_sums: _mm256_sub_epi32,
    }

    #[inline(always)]
    fn repeat(self, pair: Pair) -> __m256i {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { _mm256_set1_epi32(cast(pair)) }
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn narrow(self, [a, b]: [__m256i; 2], places: u32) -> __m256i {
        let places = self.all_sums(places.cast_signed());
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let (a, b) = (_mm256_srav_epi32(a, places), _mm256_srav_epi32(b, places));
            _mm256_packs_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b))
        }
    }
}

#[derive(Clone, Copy)]
struct Avx512<const VNNI: bool>;

impl<const VNNI: bool> Lanes for Avx512<VNNI> {
    type Vector = __m512i;

    instructions! {
        and: _mm512_and_si512,
        add: _mm512_add_epi16,
        saturating_add: _mm512_adds_epi16,
        subtract: _mm512_sub_epi16,
        min: _mm512_min_epi16,
        max: _mm512_max_epi16,
        multiply_low: _mm512_mullo_epi16,
        multiply_high: _mm512_mulhi_epi16,
        add_sums: _mm512_add_epi32,
        subtract_sums: _mm512_sub_epi32,
    }

    #[inline(always)]
    fn repeat(self, pair: Pair) -> __m512i {
        // SAFETY: `self` exists, so the processor has AVX-512 F.
        unsafe { _mm512_set1_epi32(cast(pair)) }
    }

    #[inline(always)]
    fn add_products(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` exists, so the processor has AVX-512 F and BW, and VNNI if that is set.
        unsafe {
            if VNNI {
                add_products(sums, a, b)
            } else {
                _mm512_add_epi32(sums, _mm512_madd_epi16(a, b))
            }
        }
    }

    #[inline(always)]
    fn narrow(self, [a, b]: [__m512i; 2], places: u32) -> __m512i {
        let places = self.all_sums(places.cast_signed());
        // SAFETY: `self` exists, so the processor has AVX-512 F and BW.
        unsafe {
            let (a, b) = (_mm512_srav_epi32(a, places), _mm512_srav_epi32(b, places));
            _mm512_packs_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b))
        }
    }
}

/// `_mm512_dpwssd_epi32`, which the compiler would split into the two instructions that it replaces.
#[target_feature(enable = "avx512f,avx512vnni")]
#[inline]
fn add_products(mut sums: __m512i, left: __m512i, right: __m512i) -> __m512i {
    // SAFETY: this function's features cover the instruction, which touches only these registers.
    unsafe {
        std::arch::asm!(
            "vpdpwssd {}, {}, {}",
            inout(zmm_reg) sums,
            in(zmm_reg) left,
            in(zmm_reg) right,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
