//! The public model against a plain flood fill, and the promises of its two computer moves.

use std::collections::BTreeSet;

use hex_game::{Hex, Player};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

type Place = (usize, usize);

/// A board with its ring, and no cleverness.
struct Reference {
    columns: usize,
    rows: usize,
    stones: Vec<(Place, Player)>,
}

impl Reference {
    fn owner(&self, (i, j): Place) -> Player {
        match ((1..=self.columns).contains(&i), (1..=self.rows).contains(&j)) {
            (true, true) => self
                .stones
                .iter()
                .find(|stone| stone.0 == (i, j))
                .map_or(Player::NoOne, |stone| stone.1),
            (true, false) if j <= self.rows + 1 => Player::Red,
            (false, true) if i <= self.columns + 1 => Player::Blue,
            _ => Player::NoOne,
        }
    }

    fn group(&self, start: Place) -> BTreeSet<Place> {
        let (mut group, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some((i, j)) = open.pop().filter(|_| self.owner(start) != Player::NoOne) {
            for (di, dj) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)] {
                let next = (i.wrapping_add_signed(di), j.wrapping_add_signed(dj));
                if self.owner(next) == self.owner(start) && group.insert(next) {
                    open.push(next);
                }
            }
        }
        group
    }

    fn winners(&self) -> Vec<Player> {
        let red = self.group((1, 0)).contains(&(1, self.rows + 1)).then_some(Player::Red);
        let blue = self.group((0, 1)).contains(&(self.columns + 1, 1)).then_some(Player::Blue);
        red.into_iter().chain(blue).collect()
    }
}

fn cells(columns: usize, rows: usize) -> Vec<Place> {
    (1..=columns).flat_map(|i| (1..=rows).map(move |j| (i, j))).collect()
}

fn stones(hex: &Hex, side: usize) -> Vec<Player> {
    cells(side, side).into_iter().map(|(i, j)| hex.get(i, j)).collect()
}

fn played(side: usize, moves: &[Place]) -> Hex {
    let mut hex = Hex::new(side).unwrap();
    assert!(moves.iter().all(|&(i, j)| hex.click(i, j)));
    hex
}

fn assert_same_groups(hex: &Hex, reference: &Reference) {
    let stride = reference.columns + 2;
    for place in (0..stride).flat_map(|i| (0..reference.rows + 2).map(move |j| (i, j))) {
        assert_eq!(hex.get(place.0, place.1), reference.owner(place));
        let (label, group) = (hex.label(place.0, place.1), reference.group(place));
        assert!(group.contains(&(label % stride, label / stride)));
        assert!(group.iter().all(|&(i, j)| hex.label(i, j) == label));
    }
}

#[test]
fn random_games_agree_with_a_flood_fill() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..300 {
        let (columns, rows) = (rng.random_range(1..=8), rng.random_range(1..=8));
        let mut hex = Hex::with_size(columns, rows).unwrap();
        let mut reference = Reference { columns, rows, stones: Vec::new() };
        let mut order = cells(columns, rows);
        order.shuffle(&mut rng);
        for (place, player) in
            order.into_iter().zip([Player::Red, Player::Blue].into_iter().cycle())
        {
            let is_open = reference.winners().is_empty();
            assert_eq!(hex.current_player(), if is_open { player } else { Player::NoOne });
            assert_eq!(hex.click(place.0, place.1), is_open);
            reference.stones.push((place, player));
            assert_eq!(hex.winner(), *reference.winners().first().unwrap_or(&Player::NoOne));
            if is_open && (hex.winner() != Player::NoOne || rng.random_bool(0.1)) {
                assert_same_groups(&hex, &reference);
            }
        }
        assert_eq!(reference.winners(), [hex.winner()], "a full board has exactly one winner");
    }
}

#[test]
fn illegal_clicks_change_nothing_and_no_argument_panics() {
    let mut hex = played(3, &[(2, 2)]);
    let before = stones(&hex, 3);
    for (i, j) in [
        (2, 2),
        (0, 1),
        (1, 0),
        (4, 1),
        (1, 4),
        (257, 1),
        (usize::MAX, 1),
        (usize::MAX, usize::MAX),
    ] {
        assert!(!hex.click(i, j));
        assert_eq!((stones(&hex, 3), hex.current_player()), (before.clone(), Player::Blue));
    }
    assert_eq!(hex.get(5, 1), Player::NoOne);
    assert_eq!(hex.get(usize::MAX, usize::MAX), Player::NoOne);
    assert_eq!(hex.label(usize::MAX, usize::MAX), usize::MAX);
}

#[test]
fn a_size_outside_the_limits_is_an_error_that_names_them() {
    for (columns, rows) in [(0, 5), (5, 0), (65, 5), (5, 257), (usize::MAX, usize::MAX)] {
        assert!(Hex::with_size(columns, rows).unwrap_err().to_string().contains("1 to 64"));
    }
    assert!(Hex::with_size(1, 64).is_ok());
}

#[test]
fn random_picks_every_empty_cell_equally_often() {
    let mut rng = StdRng::seed_from_u64(2);
    let mut counts = [0; 9];
    for _ in 0..8000 {
        let mut hex = played(3, &[(2, 2)]);
        assert!(hex.random_move_with(&mut rng));
        counts[stones(&hex, 3).iter().position(|&owner| owner == Player::Blue).unwrap()] += 1;
    }
    assert_eq!(counts[4], 0);
    assert_eq!(counts.iter().filter(|count| (880..1120).contains(*count)).count(), 8, "{counts:?}");
}

#[test]
fn heuristic_takes_a_win_and_blocks_a_single_loss() {
    let mut rng = StdRng::seed_from_u64(3);
    let winning_cells = |reference: &Reference, player| {
        let wins = |&place: &Place| {
            let stones = [reference.stones.as_slice(), &[(place, player)]].concat();
            reference.owner(place) == Player::NoOne
                && Reference { stones, ..*reference }.winners() == [player]
        };
        cells(5, 5).into_iter().filter(wins).collect::<Vec<_>>()
    };
    let (mut wins, mut blocks) = (0, 0);
    for _ in 0..60 {
        let mut hex = Hex::new(5).unwrap();
        while hex.random_move_with(&mut rng) && hex.winner() == Player::NoOne {
            let reference = Reference {
                columns: 5,
                rows: 5,
                stones: cells(5, 5)
                    .into_iter()
                    .zip(stones(&hex, 5))
                    .filter(|stone| stone.1 != Player::NoOne)
                    .collect(),
            };
            let mover = hex.current_player();
            let opponent = if mover == Player::Red { Player::Blue } else { Player::Red };
            let mut after = hex.clone();
            if !winning_cells(&reference, mover).is_empty() {
                after.heuristic_move_with(&mut rng);
                assert_eq!(after.winner(), mover);
                wins += 1;
            } else if let [(i, j)] = winning_cells(&reference, opponent)[..] {
                after.heuristic_move_with(&mut rng);
                assert_eq!(after.get(i, j), mover);
                blocks += 1;
            }
        }
    }
    assert!(wins > 20 && blocks > 20);
}

#[test]
fn heuristic_restores_each_bridge_that_its_connection_needs() {
    let bridges = [[(5, 1), (6, 1)], [(4, 3), (5, 3)], [(3, 5), (4, 5)], [(2, 7), (3, 7)]];
    for [one, other] in bridges {
        for (intrusion, answer) in [(one, other), (other, one)] {
            let mut hex = played(7, &[(4, 4), (1, 1), (5, 2), (7, 7), (3, 6), intrusion]);
            hex.heuristic_move_with(&mut StdRng::seed_from_u64(4));
            assert_eq!(hex.get(answer.0, answer.1), Player::Red, "after {intrusion:?}");
        }
    }
}

#[test]
fn heuristic_varies_its_games_and_a_seed_replays_them() {
    let game = |seed| {
        let (mut hex, mut rng) = (Hex::new(7).unwrap(), StdRng::seed_from_u64(seed));
        while hex.heuristic_move_with(&mut rng) {}
        assert!(hex.winner() != Player::NoOne && !hex.random_move() && !hex.heuristic_move());
        stones(&hex, 7)
    };
    assert_eq!(game(0), game(0));
    assert!((1..5).filter(|&seed| game(seed) != game(0)).count() >= 3);
}

#[test]
fn heuristic_beats_random_with_either_colour_on_any_shape() {
    let mut rng = StdRng::seed_from_u64(5);
    for (columns, rows) in [(7, 7), (11, 11), (8, 9), (9, 8)] {
        for own in [Player::Red, Player::Blue] {
            let mut hex = Hex::with_size(columns, rows).unwrap();
            while if hex.current_player() == own {
                hex.heuristic_move_with(&mut rng)
            } else {
                hex.random_move_with(&mut rng)
            } {}
            assert_eq!(hex.winner(), own);
        }
    }
}
