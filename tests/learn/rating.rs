use hex_game::learn::rating::{history, of_level, puzzle_history, suggested_level};
use hex_game::learn::{Day, Outcome, PlayedGame, Progress};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{game, solve};

#[test]
fn wins_over_level_1_give_a_provisional_rating_and_lead_only_to_level_2() {
    for (side, started) in [(5, false), (5, true), (11, false), (11, true)] {
        let wins = vec![PlayedGame { started, ..game(1, side, true) }; 30];
        let first = history(&wins)[0];
        assert!(first.is_provisional && (500.0..800.0).contains(&first.value), "{first:?}");
        assert_eq!([1, 30].map(|count| suggested_level(&wins[..count]).number()), [2, 2]);
    }
    assert_eq!(suggested_level(&[]).number(), 1);
}

#[test]
fn a_result_counts_for_more_without_the_first_move_and_a_taught_one_not_at_all() {
    for won in [true, false] {
        let after = |started| history(&[PlayedGame { started, ..game(2, 11, won) }])[0].value;
        assert!(after(false) > after(true));
        assert_eq!(history(&[PlayedGame { taught: true, ..game(3, 11, won) }]), []);
    }
}

#[test]
fn following_the_suggestion_finds_a_players_strength() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for strength in [350.0, 1200.0, 2000.0] {
        let mut total_error = 0.0;
        for _ in 0..10 {
            let mut games = Vec::new();
            for _ in 0..40 {
                let level = suggested_level(&games).number();
                let won =
                    rng.random_bool(1.0 / (1.0 + 10f64.powf((of_level(level) - strength) / 400.0)));
                games.push(PlayedGame { swap_rule: true, ..game(level, 11, won) });
            }
            let last = history(&games)[39];
            assert!(!last.is_provisional);
            total_error += (last.value - strength).abs();
        }
        assert!(total_error / 10.0 < 150.0, "{strength}: {total_error}");
    }
}

#[test]
fn any_stored_results_give_a_finite_rating() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for winning_share in [0.0, 0.5, 1.0] {
        let any = |_| game(rng.random(), rng.random_range(0..70), rng.random_bool(winning_share));
        let games: Vec<PlayedGame> = (0..2000).map(any).collect();
        assert!(
            history(&games).iter().all(|rating| rating.value.is_finite() && rating.value > 0.0)
        );
    }
}

#[test]
fn only_a_clean_first_try_raises_the_puzzle_rating() {
    let rating_after = |outcomes: &[Outcome]| {
        let mut progress = Progress::default();
        outcomes.iter().for_each(|&outcome| progress.add(solve("one", 400, Day(0), outcome)));
        let [only] = puzzle_history(&progress.tries)[..] else { panic!("{progress:?}") };
        only.value
    };
    assert!(rating_after(&[Outcome::Clean, Outcome::Slipped]) > 400.0);
    assert!(rating_after(&[Outcome::Slipped, Outcome::Clean]) < 400.0);
    assert!(rating_after(&[Outcome::Solved]) < 400.0);
}
