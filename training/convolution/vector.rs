//! Eight floats, which the compiler keeps in one register.

use std::array::from_fn;
use std::ops::{Add, Sub};

pub const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector(pub [f32; LANES]);

impl Vector {
    pub const ZERO: Vector = Vector([0.0; LANES]);

    #[inline(always)]
    pub fn plus(self, factor: f32, other: Vector) -> Vector {
        Vector(from_fn(|lane| other.0[lane].mul_add(factor, self.0[lane])))
    }
}

impl Add for Vector {
    type Output = Vector;

    #[inline(always)]
    fn add(self, other: Vector) -> Vector {
        Vector(from_fn(|lane| self.0[lane] + other.0[lane]))
    }
}

impl Sub for Vector {
    type Output = Vector;

    #[inline(always)]
    fn sub(self, other: Vector) -> Vector {
        Vector(from_fn(|lane| self.0[lane] - other.0[lane]))
    }
}
