//! As many floats as one register holds.

use std::ops::{Add, Sub};

pub const LANES: usize = if cfg!(target_feature = "avx512f") { 16 } else { 8 };

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector(pub [f32; LANES]);

impl Vector {
    pub const ZERO: Vector = Vector([0.0; LANES]);

    #[cfg(not(target_feature = "avx512f"))]
    #[inline(always)]
    pub fn plus(self, factor: f32, other: Vector) -> Vector {
        Vector(std::array::from_fn(|lane| other.0[lane].mul_add(factor, self.0[lane])))
    }

    /// Left to itself, the compiler would vectorise across cells here, which is many times slower.
    #[cfg(target_feature = "avx512f")]
    #[allow(unsafe_code)]
    #[inline(always)]
    pub fn plus(self, factor: f32, other: Vector) -> Vector {
        use std::arch::x86_64::{
            _mm512_fmadd_ps, _mm512_loadu_ps, _mm512_set1_ps, _mm512_storeu_ps,
        };

        let mut sum = Vector::ZERO;
        // SAFETY: the whole library is compiled for AVX-512 F, and each array holds 16 floats.
        unsafe {
            let [this, other] = [&self, &other].map(|vector| _mm512_loadu_ps(vector.0.as_ptr()));
            let result = _mm512_fmadd_ps(other, _mm512_set1_ps(factor), this);
            _mm512_storeu_ps(sum.0.as_mut_ptr(), result);
        }
        sum
    }
}

// The compiler turns these back into a plain sum and difference.
impl Add for Vector {
    type Output = Vector;

    #[inline(always)]
    fn add(self, other: Vector) -> Vector {
        self.plus(1.0, other)
    }
}

impl Sub for Vector {
    type Output = Vector;

    #[inline(always)]
    fn sub(self, other: Vector) -> Vector {
        self.plus(-1.0, other)
    }
}
