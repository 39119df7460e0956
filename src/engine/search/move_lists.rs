//! The moves of every node, with their priors, in one allocation.
//!
//! They are most of the graph. As separate allocations they would be spread over the heaps of all
//! threads, each of which keeps its own peak: with 15 threads that doubles the memory.

use std::ops::Range;

use crate::game::Cell;

pub(super) type Choice = (Cell, f32);

/// Where one node's moves lie: first the untried ones, the likeliest last, then the tried ones.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveList {
    start: u32,
    len: u16,
    untried: u16,
}

impl MoveList {
    pub fn has_untried(self) -> bool {
        self.untried > 0
    }

    fn span(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

#[derive(Default)]
pub(super) struct MoveLists {
    choices: Vec<Choice>,
}

impl MoveLists {
    pub fn bytes(&self) -> usize {
        size_of_val(self.choices.as_slice())
    }

    /// Stores moves that are in the order of their priors.
    pub fn add(&mut self, choices: &[Choice]) -> MoveList {
        let (start, len) = (self.choices.len() as u32, choices.len() as u16);
        self.choices.extend_from_slice(choices);
        MoveList { start, len, untried: len }
    }

    pub fn untried(&self, list: MoveList) -> &[Choice] {
        &self.choices[list.span()][..usize::from(list.untried)]
    }

    /// Counts a move as tried, and returns its prior. `None` if it is not among the untried.
    pub fn take(&mut self, list: &mut MoveList, cell: Cell) -> Option<f32> {
        let untried = &mut self.choices[list.span()][..usize::from(list.untried)];
        let place = untried.iter().rposition(|&(listed, _)| listed == cell)?;
        let prior = untried[place].1;
        untried[place..].rotate_left(1);
        list.untried -= 1;
        Some(prior)
    }

    /// Counts a move as untried again, if it was taken from this list.
    pub fn put_back(&mut self, list: &mut MoveList, cell: Cell) {
        let choices = &mut self.choices[list.span()];
        let (untried, tried) = choices.split_at(usize::from(list.untried));
        if let Some(place) = tried.iter().position(|&(listed, _)| listed == cell) {
            let rank = untried.partition_point(|&(_, prior)| prior <= tried[place].1);
            let place = untried.len() + place;
            choices[rank..=place].rotate_right(1);
            list.untried += 1;
        }
    }

    /// Frees all other lists, and moves these together without a second copy of them.
    pub fn keep_only(&mut self, mut lists: Vec<&mut MoveList>) {
        lists.sort_unstable_by_key(|list| list.start);
        let mut end = 0;
        for list in lists {
            self.choices.copy_within(list.span(), end);
            list.start = end as u32;
            end += usize::from(list.len);
        }
        self.choices.truncate(end);
        self.choices.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// A list, with all its moves and its untried ones in plain vectors.
    struct Mirrored {
        list: MoveList,
        all: Vec<Choice>,
        untried: Vec<Choice>,
    }

    #[test]
    fn lists_behave_like_separate_vectors() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut pool = MoveLists::default();
        let mut lists: Vec<Mirrored> = Vec::new();
        for step in 0..5000 {
            if lists.is_empty() || step % 20 == 0 {
                let choice = |column| (Cell::new(column, 0), column as f32 + rng.random::<f32>());
                let all: Vec<Choice> = (0..step % 7).map(choice).collect();
                lists.push(Mirrored { list: pool.add(&all), untried: all.clone(), all });
            }
            let index = rng.random_range(0..lists.len());
            let Mirrored { list, all, untried } = &mut lists[index];
            let cell = Cell::new(rng.random_range(0..7), 0);
            let place = untried.iter().position(|choice| choice.0 == cell);
            if rng.random() {
                assert_eq!(pool.take(list, cell), place.map(|place| untried.remove(place).1));
            } else {
                pool.put_back(list, cell);
                untried.extend(all.iter().filter(|choice| place.is_none() && choice.0 == cell));
                untried.sort_by(|a, b| a.1.total_cmp(&b.1));
            }
            if step % 100 == 99 {
                lists.retain(|_| rng.random_bool(0.6));
                lists.reverse();
                pool.keep_only(lists.iter_mut().map(|kept| &mut kept.list).collect());
                let kept: usize = lists.iter().map(|kept| kept.all.len()).sum();
                assert_eq!(pool.bytes(), kept * size_of::<Choice>());
            }
            for Mirrored { list, untried, .. } in &lists {
                assert_eq!(pool.untried(*list), untried);
                assert_eq!(list.has_untried(), !untried.is_empty());
            }
        }
    }
}
