//! The AVX2 and AVX-512 kernels.
//!
//! The `unsafe` blocks call instructions that the processor may lack. `Avx2` and `Avx512` are
//! private, and made only by the functions that [`available`] hands out after detecting their features.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::tiles::{Lanes, convolve};
use super::{Job, Kernel};
use crate::engine::network::layers::{LANES, PairWeights};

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
    convolve::<_, 1>(Avx2, job);
}

#[target_feature(enable = "avx512f,avx512bw")]
fn run_avx512(job: Job) {
    convolve_wide(Avx512::<false>, job);
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn run_vnni(job: Job) {
    convolve_wide(Avx512::<true>, job);
}

/// With 32 registers, one broadcast input serves several groups of outputs.
#[inline(always)]
fn convolve_wide(lanes: impl Lanes, job: Job) {
    match job.bias.len() / LANES {
        groups if groups % 3 == 0 => convolve::<_, 3>(lanes, job),
        groups if groups % 2 == 0 => convolve::<_, 2>(lanes, job),
        _ => convolve::<_, 1>(lanes, job),
    }
}

#[derive(Clone, Copy)]
struct Avx2;

impl Lanes for Avx2 {
    type Sums = [__m256i; 2];

    #[inline(always)]
    fn zero(self) -> Self::Sums {
        cast([0; LANES])
    }

    #[inline(always)]
    fn add_pair(
        self,
        [low, high]: Self::Sums,
        weights: &PairWeights,
        inputs: [i16; 2],
    ) -> Self::Sums {
        let weights: [__m256i; 2] = cast(weights.0);
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let inputs = _mm256_set1_epi32(cast(inputs));
            [
                _mm256_add_epi32(low, _mm256_madd_epi16(weights[0], inputs)),
                _mm256_add_epi32(high, _mm256_madd_epi16(weights[1], inputs)),
            ]
        }
    }

    #[inline(always)]
    fn unpack(self, sums: Self::Sums) -> [i32; LANES] {
        cast(sums)
    }
}

#[derive(Clone, Copy)]
struct Avx512<const VNNI: bool>;

impl<const VNNI: bool> Lanes for Avx512<VNNI> {
    type Sums = __m512i;

    #[inline(always)]
    fn zero(self) -> __m512i {
        // SAFETY: `self` exists, so the processor has AVX-512 F.
        unsafe { _mm512_setzero_si512() }
    }

    #[inline(always)]
    fn add_pair(self, sums: __m512i, weights: &PairWeights, inputs: [i16; 2]) -> __m512i {
        // SAFETY: `self` exists, so the processor has AVX-512 F and BW, and VNNI if that is set;
        // `weights` is 64 bytes long.
        unsafe {
            let (weights, inputs) =
                (_mm512_loadu_si512(weights.0.as_ptr().cast()), _mm512_set1_epi32(cast(inputs)));
            if VNNI {
                add_products(sums, weights, inputs)
            } else {
                _mm512_add_epi32(sums, _mm512_madd_epi16(weights, inputs))
            }
        }
    }

    #[inline(always)]
    fn unpack(self, sums: __m512i) -> [i32; LANES] {
        let mut lanes = [0; LANES];
        // SAFETY: `self` exists, so the processor has AVX-512 F; `lanes` is 64 bytes long.
        unsafe { _mm512_storeu_si512(lanes.as_mut_ptr().cast(), sums) };
        lanes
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
