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
        use std::arch::x86_64::{_mm512_fmadd_ps, _mm512_set1_ps};

        use bytemuck::cast;
        // SAFETY: the whole library is compiled for a processor with AVX-512 F.
        Vector(cast(unsafe {
            _mm512_fmadd_ps(cast(other.0), _mm512_set1_ps(factor), cast(self.0))
        }))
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
