//! Ways for a side to join its edges, and what they leave its opponent.

use crate::engine::bits::Bits;

#[derive(Clone, Copy)]
pub(super) struct Threat<const W: usize> {
    /// The move that it needs, unless it wins even with the opponent to move.
    pub key: Option<usize>,
    pub carrier: Bits<W>,
}

pub(super) fn smallest<const W: usize>(
    threats: impl IntoIterator<Item = Threat<W>>,
) -> Option<Threat<W>> {
    threats.into_iter().min_by_key(|threat| threat.carrier.len())
}

/// The opponent's moves that stop every threat, and a carrier that answers all its other moves.
pub(super) fn must_play<const W: usize>(threats: &[Threat<W>]) -> (Bits<W>, Bits<W>) {
    if let Some(full) = smallest(threats.iter().copied().filter(|threat| threat.key.is_none())) {
        return (Bits::NONE, full.carrier);
    }
    let mut carriers: Vec<_> = threats.iter().map(|threat| threat.carrier).collect();
    let shared = carriers.iter().fold(Bits::ALL, |shared, &carrier| shared & carrier);
    (shared, small_union(&mut carriers, shared))
}

/// The union of a few carriers that have only `shared` in common, as all of them together do.
pub(super) fn small_union<const W: usize>(
    mut carriers: &mut [Bits<W>],
    shared: Bits<W>,
) -> Bits<W> {
    let (mut union, mut left) = (Bits::NONE, Bits::ALL - shared);
    while let Some(&next) =
        carriers.iter().min_by_key(|&&carrier| ((carrier - union) | (carrier & left)).len())
    {
        union |= next;
        left &= next;
        let mut kept = 0;
        for index in 0..carriers.len() {
            carriers[kept] = carriers[index];
            kept += usize::from(!left.is_within(carriers[kept]));
        }
        carriers = &mut carriers[..kept];
    }
    union
}
