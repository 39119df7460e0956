//! Gumbel search at the root (Danihelka et al., 2022), which improves the policy with few playouts.

use hex_game::engine::network::softmax;
use hex_game::engine::search::{Candidate, Searcher, Verdict};
use hex_game::game::Cell;
use rand::{Rng, RngExt};

/// Sequential halving: how many moves stay in each round, and the playouts that each then gets.
const ROUNDS: [(usize, usize); 3] = [(8, 1), (4, 2), (2, 5)];
/// Logits for each unit of utility.
const UTILITY_WEIGHT: f32 = 10.0;
/// Softens the prior a little, so that a move once written off can come back.
const PRIOR_WEIGHT: f32 = 0.9;

pub struct Decision {
    pub cell: Cell,
    pub value: f32,
    /// How far the search moved the policy from the prior: their Kullback–Leibler divergence.
    pub surprise: f32,
    pub policy: Vec<(Cell, f32)>,
}

pub fn decide(searcher: &mut Searcher, rng: &mut impl Rng) -> Decision {
    let gumbel = |rng: &mut dyn Rng| -(-rng.random_range(f32::MIN_POSITIVE..1.0).ln()).ln();
    let mut contenders: Vec<(Candidate, f32)> =
        searcher.candidates().into_iter().map(|candidate| (candidate, gumbel(rng))).collect();
    contenders.sort_by(|a, b| (logit(&b.0) + b.1).total_cmp(&(logit(&a.0) + a.1)));
    for (width, playouts) in ROUNDS {
        contenders.truncate(width);
        for (candidate, _) in &contenders {
            (0..playouts).for_each(|_| searcher.try_move(candidate.cell));
        }
        let news = searcher.candidates();
        for (candidate, _) in &mut contenders {
            *candidate = *news.iter().find(|new| new.cell == candidate.cell).unwrap_or(candidate);
        }
        contenders.sort_by(|a, b| (score(&b.0) + b.1).total_cmp(&(score(&a.0) + a.1)));
    }

    let mut candidates = searcher.candidates();
    let is_tried = |candidate: &Candidate| candidate.visits > 0 || candidate.verdict.is_some();
    let mean = |weighted: &mut dyn Iterator<Item = (f32, f32)>| {
        let (sum, total) = weighted
            .fold((0.0, 0.0), |(sum, total), (x, weight)| (sum + x * weight, total + weight));
        sum / total
    };
    // An untried move is taken to be as good as the prior's usual choice.
    let usual = mean(&mut candidates.iter().filter(|c| is_tried(c)).map(|c| (c.utility, c.prior)));
    candidates.iter_mut().filter(|c| !is_tried(c)).for_each(|c| c.utility = usual);
    let mut policy: Vec<(Cell, f32)> = candidates.iter().map(|c| (c.cell, score(c))).collect();
    softmax(&mut policy);
    let value = mean(
        &mut candidates
            .iter()
            .zip(&policy)
            .filter(|(c, _)| is_tried(c))
            .map(|(c, (_, chance))| (c.value, *chance)),
    );
    let divergence =
        |(c, (_, chance)): (&Candidate, &(Cell, f32))| chance * (chance / c.prior).ln();
    let surprise = candidates.iter().zip(&policy).map(divergence).sum();
    Decision { cell: contenders[0].0.cell, value, surprise, policy }
}

fn logit(candidate: &Candidate) -> f32 {
    PRIOR_WEIGHT * candidate.prior.ln()
}

fn score(candidate: &Candidate) -> f32 {
    let haste = match candidate.verdict {
        Some(Verdict::Win(moves)) => 6.0 / f32::from(moves),
        Some(Verdict::Loss(moves)) => -6.0 / f32::from(moves),
        None => 0.0,
    };
    logit(candidate) + UTILITY_WEIGHT * candidate.utility + haste
}
