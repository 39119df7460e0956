use hex_game::learn::path::{self, GOAL, Match, STEPS, Step};
use hex_game::learn::{Achievement, Day, Next, Outcome, PlayedGame, Progress, Source};
use hex_game::learn::{lessons, puzzles, selection};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{game, solve};

fn play(progress: &mut Progress, Match { level, side, is_taught }: Match, won: bool) {
    progress.add(Achievement::Game(PlayedGame { taught: is_taught, ..game(level, side, won) }));
}

/// Does what the path proposes for a step.
fn take(step: usize, progress: &mut Progress, wins: bool) {
    match selection::start_of(step, progress).unwrap() {
        Next::Game(game) => {
            play(progress, game, wins);
            assert_eq!(path::step_of_game(game.level, game.side, true, progress), Some(step));
        }
        Next::Exercise(task) => progress.add(match task.source {
            Source::Lesson { lesson, .. } => Achievement::Lesson(lessons::all()[lesson].id.clone()),
            Source::Puzzle { index, .. } => solve(puzzles::id(index), 500, Day(0), Outcome::Solved),
            source => panic!("{source:?}"),
        }),
    }
}

fn progress_at(step: usize) -> Progress {
    let mut progress = Progress::default();
    while let Some(next) = path::next_step(&progress).filter(|&next| next < step) {
        take(next, &mut progress, true);
    }
    progress
}

#[test]
fn the_path_has_every_lesson_in_order_and_puzzles_on_their_theme() {
    let (mut lesson_ids, mut puzzle_ids) = (Vec::new(), Vec::new());
    for step in STEPS {
        match step {
            Step::Lesson(id) => lesson_ids.push(id),
            Step::Puzzles(theme, ids) => {
                for id in ids {
                    assert!(puzzles::all()[puzzles::index_of(id).unwrap()].themes.contains(&theme));
                    assert!(!puzzle_ids.contains(&id));
                    puzzle_ids.push(id);
                }
            }
            Step::Game(_) => {}
        }
    }
    assert!(lessons::all().iter().map(|lesson| &lesson.id).eq(lesson_ids));
    assert_eq!(STEPS[GOAL], Step::Game(Match { level: 3, side: 11, is_taught: false }));
}

#[test]
fn a_learner_who_loses_half_the_games_takes_every_step_and_reaches_the_end() {
    for seed in 0..10 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut progress, mut taken) = (Progress::default(), Vec::new());
        while let Some(step) = path::next_step(&progress) {
            take(step, &mut progress, rng.random());
            taken.push(step);
            assert!(taken.len() < 1000);
        }
        taken.dedup();
        assert!(taken.into_iter().eq(0..STEPS.len()));
        assert!(progress.games.iter().any(|played| *played == game(3, 11, true)));
    }
}

#[test]
fn losses_bring_the_coach_and_then_an_easier_game() {
    let (mut progress, mut proposed) = (progress_at(GOAL), Vec::new());
    for wins in [false, false, false, true] {
        let game = path::game_for(GOAL, &progress).unwrap();
        proposed.push((game.level, game.side, game.is_taught));
        take(GOAL, &mut progress, wins);
    }
    assert_eq!(proposed, [(3, 11, false), (3, 11, true), (2, 11, true), (3, 11, false)]);
    assert_eq!(path::next_step(&progress), Some(GOAL + 1));
}

#[test]
fn a_club_player_starts_after_the_goal_and_other_games_are_not_the_paths() {
    let mut progress = Progress::default();
    assert_eq!(path::step_of_game(1, 5, false, &progress), None, "the path was never begun");
    progress.add(Achievement::Game(game(5, 13, true)));
    assert_eq!(path::next_step(&progress), Some(GOAL + 1));
    assert_eq!(path::step_of_game(2, 11, false, &progress_at(2)), None);
}
