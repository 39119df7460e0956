//! The transposition table. It grows on demand, and keys are whole positions, so none collide.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::node::Node;
use super::state::Key;

/// Many small parts keep threads apart, and make each pause for growing or pruning short.
const SHARDS: usize = 256;
/// Freeing more entries than this takes long enough to be left to another thread.
const QUICKLY_FREED: usize = 20_000;

type Hashing = BuildHasherDefault<DefaultHasher>;
type Shard<const W: usize> = HashMap<Key<W>, Node<W>, Hashing>;

pub(super) struct Table<const W: usize> {
    shards: Vec<Mutex<Shard<W>>>,
    shard_capacity: usize,
}

impl<const W: usize> Table<W> {
    pub fn new(bytes: usize) -> Table<W> {
        // A hash map has a power of two of slots, and fills seven in eight.
        let slots = (bytes / SHARDS / (size_of::<(Key<W>, Node<W>)>() + 1)).max(8);
        let shard_capacity = (1 << slots.ilog2()) / 8 * 7;
        Table { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), shard_capacity }
    }

    pub fn get(&self, key: &Key<W>) -> Option<Node<W>> {
        self.shard(key).get(key).copied()
    }

    /// Stores a node, unless it is solved already, and adds `arrivals` to its visitors.
    pub fn put(&self, key: Key<W>, node: &Node<W>, arrivals: i16) {
        let mut shard = self.shard(&key);
        let visitors = match shard.get(&key) {
            Some(known) if !known.is_open() => return,
            Some(known) => known.visitors,
            None => {
                if shard.len() >= self.shard_capacity {
                    forget_cheaper_half(&mut shard);
                }
                0
            }
        };
        let mut node = *node;
        node.visitors = visitors.saturating_add_signed(arrivals);
        shard.insert(key, node);
    }

    fn shard(&self, key: &Key<W>) -> MutexGuard<'_, Shard<W>> {
        // The maps themselves use the hash's lowest and highest bits.
        let index = (Hashing::default().hash_one(key) >> 32) as usize % SHARDS;
        self.shards[index].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn forget_cheaper_half<const W: usize>(shard: &mut Shard<W>) {
    let mut nodes: Vec<_> = shard.drain().collect();
    let half = nodes.len() / 2;
    nodes.select_nth_unstable_by_key(half, |(_, node)| node.work);
    shard.extend(nodes.drain(half..));
}

impl<const W: usize> Drop for Table<W> {
    fn drop(&mut self) {
        if self.shards[0].get_mut().is_ok_and(|shard| shard.len() * SHARDS > QUICKLY_FREED) {
            let shards = std::mem::take(&mut self.shards);
            // If no thread can start, the closure and its shards are dropped here.
            let _ = std::thread::Builder::new().spawn(move || drop(shards));
        }
    }
}
