use std::collections::HashSet;

use hex_game::coach::{Goal, Links, winning_moves};
use hex_game::engine::solver::Solver;
use hex_game::engine::{Limit, StopFlag};
use hex_game::game::{Board, Color, Move, Position};
use hex_game::learn::{Achievement, Exercise, Stage, Task, lessons, puzzles};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

fn winner(board: &Board, to_move: Color) -> Color {
    Solver::default().solve(board, to_move, &Limit::default()).unwrap().winner
}

fn attempt(exercise: &mut Exercise, played: Move) -> Option<Achievement> {
    let ruling = exercise.attempt(played).unwrap().rule(&StopFlag::default()).unwrap();
    exercise.accept(ruling)
}

/// Plays a wrong move, if there is one, and a random right one at each turn.
fn work_through(task: Task, rng: &mut Xoshiro256PlusPlus) -> Option<Achievement> {
    let mut exercise = Exercise::new(task);
    loop {
        let position = exercise.position().clone();
        let Position { board, to_move, .. } = &position;
        let wins =
            winning_moves(&mut Solver::default(), board, *to_move, &Limit::default()).unwrap();
        if let Some(wrong) = board.empty_cells().filter(|cell| !wins.contains(cell)).choose(rng) {
            attempt(&mut exercise, Move::Place(wrong));
            let Stage::Refuted(_, refutation) = exercise.stage() else {
                panic!("{wrong}{board:?}")
            };
            assert!(refutation.is_proven || position.may_swap(), "{wrong}{board:?}");
            let answered = board.with(wrong, *to_move).with(refutation.line[0], !*to_move);
            assert_eq!((winner(&answered, *to_move), exercise.position()), (!*to_move, &position));
        }
        let right = wins.into_iter().choose(rng).map_or(Move::SwapPieces, Move::Place);
        let achievement = attempt(&mut exercise, right);
        match (exercise.stage(), &exercise.position().board) {
            (Stage::Asking, _) => {}
            (Stage::Solved, end) => {
                let is_reached = match exercise.task.goal {
                    Goal::OneMove => true,
                    Goal::Bridges => Links::are_bridges_enough(end, *to_move),
                    Goal::Chain => end.winner() == Some(*to_move),
                };
                assert!(is_reached, "{end:?}");
                return achievement;
            }
            (stage, _) => panic!("{right}: {stage:?}{board:?}"),
        }
    }
}

#[test]
fn every_lessons_claims_are_true_and_it_can_be_finished() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    assert!(lessons::all().len() >= 12);
    for (index, lesson) in lessons::all().iter().enumerate() {
        let mut achievements = Vec::new();
        for (number, step) in lesson.steps.iter().enumerate() {
            assert_eq!(step.check(), Ok(()), "{}, {number}", lesson.id);
            achievements.extend(work_through(lessons::task(index, number).unwrap(), &mut rng));
        }
        assert_eq!(achievements, [Achievement::Lesson(lesson.id.clone())]);
    }
}

#[test]
fn the_puzzles_are_graded_and_all_different() {
    let all = puzzles::all();
    assert!(all.len() >= 200 && all.is_sorted_by_key(|puzzle| puzzle.set));
    assert_eq!(all.iter().map(|puzzle| puzzle.side).collect::<HashSet<_>>(), (4..=9).collect());
    assert_eq!(all.iter().map(|puzzle| puzzle.id()).collect::<HashSet<_>>().len(), all.len());

    let mut turned = all[0].clone();
    let size = turned.board().size();
    turned.red.iter_mut().chain(&mut turned.blue).for_each(|cell| *cell = size.rotated(*cell));
    assert_eq!(turned.id(), all[0].id());
}

#[test]
fn a_sample_of_the_puzzles_is_sound_and_can_be_solved() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for index in (0..puzzles::SETS)
        .flat_map(|set| puzzles::in_set(set).sample(&mut rng, 2))
        .collect::<Vec<_>>()
    {
        let puzzle = &puzzles::all()[index];
        assert!(puzzle.is_sound(), "{puzzle:?}");
        let achievement = work_through(puzzles::task(index).unwrap(), &mut rng);
        assert_eq!(achievement, Some(Achievement::Puzzle(puzzle.id())));
    }
}
