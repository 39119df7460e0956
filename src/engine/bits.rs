//! Sets of cells or vertices, in as few machine words as a position needs.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Bits([0; W]);
    pub const ALL: Self = Bits([u64::MAX; W]);

    #[inline(always)]
    pub fn only(index: usize) -> Self {
        Bits(std::array::from_fn(|word| u64::from(W == 1 || word == index / 64) << (index % 64)))
    }

    /// The indices of the items that pass a test.
    pub fn matching<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        let mut words = [0; W];
        for (word, items) in words.iter_mut().zip(items.chunks(64)) {
            *word = items.iter().rfold(0, |word, item| word << 1 | u64::from(test(item)));
        }
        Bits(words)
    }

    #[inline(always)]
    pub fn with(self, index: usize) -> Self {
        self | Self::only(index)
    }

    #[inline(always)]
    pub fn without(self, index: usize) -> Self {
        self - Self::only(index)
    }

    /// This set, or everything if `condition` holds, without a branch.
    #[inline(always)]
    pub fn or_all_if(self, condition: bool) -> Self {
        self | Bits([u64::from(condition).wrapping_neg(); W])
    }

    #[inline(always)]
    pub fn contains(self, index: usize) -> bool {
        self.meets(Self::only(index))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn has_at_most_one(self) -> bool {
        let without_lowest = Bits(self.0.map(|word| word & word.wrapping_sub(1)));
        without_lowest.is_empty() & (self.0.iter().filter(|&&word| word != 0).count() <= 1)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        self.into_iter().next()
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Bits(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::NONE
    }
}

macro_rules! operator {
    ($Op:ident, $op:ident, $Assign:ident, $assign:ident, $combine:expr) => {
        impl<const W: usize> $Op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                self.zip(other, $combine)
            }
        }

        impl<const W: usize> $Assign for Bits<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
operator!(BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
operator!(Sub, sub, SubAssign, sub_assign, |a, b| a & !b);

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().fold(Self::NONE, Self::with)
    }
}

/// The members of a set, in rising order.
pub(super) struct Members<const W: usize>([u64; W]);

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + bit);
            }
        }
        None
    }

    /// Quicker than `next`, which starts from the first word each time.
    #[inline(always)]
    fn fold<T, F: FnMut(T, usize) -> T>(self, mut result: T, mut step: F) -> T {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                result = step(result, 64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        result
    }
}

impl<const W: usize> IntoIterator for Bits<W> {
    type Item = usize;
    type IntoIter = Members<W>;

    #[inline(always)]
    fn into_iter(self) -> Members<W> {
        Members(self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn compare_with_sets<const W: usize>() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut draw = || {
            let count = rng.random_range(0..12usize).saturating_sub(2);
            let set: BTreeSet<usize> = (0..count).map(|_| rng.random_range(0..64 * W)).collect();
            (set.iter().copied().collect::<Bits<W>>(), set)
        };
        for _ in 0..2000 {
            let ((one, one_set), (other, other_set)) = (draw(), draw());
            assert!((one | other).into_iter().eq(&one_set | &other_set));
            assert!((one & other).into_iter().eq(&one_set & &other_set));
            assert!((one - other).into_iter().eq(&one_set - &other_set));
            assert_eq!(one.len(), one_set.len());
            assert_eq!(one.has_at_most_one(), one_set.len() <= 1);
            assert_eq!(one.is_within(other), one_set.is_subset(&other_set));
            assert_eq!(one.meets(other), !one_set.is_disjoint(&other_set));
        }
    }

    #[test]
    fn every_width_behaves_like_a_set() {
        compare_with_sets::<1>();
        compare_with_sets::<2>();
        compare_with_sets::<6>();
    }
}
