use std::collections::HashSet;

use hex_game::coach::{Goal, Links, winning_moves};
use hex_game::engine::solver::Solver;
use hex_game::engine::{Limit, StopFlag};
use hex_game::game::{Board, Color, Move, Position};
use hex_game::learn::{Achievement, Day, Exercise, Outcome, Series, Stage, Task, Theme};
use hex_game::learn::{lessons, puzzles, templates};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};

fn winner(board: &Board, to_move: Color) -> Color {
    Solver::default().solve(board, to_move, &Limit::default()).unwrap().winner
}

fn attempt(exercise: &mut Exercise, played: Move) {
    let ruling = exercise.attempt(played).unwrap().rule(&StopFlag::default()).unwrap();
    exercise.accept(ruling);
}

/// Tries a wrong move at each turn, if there is one, and then an expected or a random right one.
fn work_through(task: Task, rng: &mut Xoshiro256PlusPlus) -> Exercise {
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
        let expected = exercise.expected_moves().choose(rng).copied();
        let right = expected.unwrap_or_else(|| Move::Place(*wins.choose(rng).unwrap()));
        attempt(&mut exercise, right);
        match (exercise.stage(), &exercise.position().board) {
            (Stage::Asking, _) => {}
            (Stage::Solved, end) => {
                let is_reached = match exercise.task.goal {
                    Goal::OneMove => true,
                    Goal::Bridges => Links::are_bridges_enough(end, *to_move),
                    Goal::Chain => end.winner() == Some(*to_move),
                };
                assert!(is_reached, "{end:?}");
                return exercise;
            }
            (stage, _) => panic!("{right}: {stage:?}{board:?}"),
        }
    }
}

#[test]
fn every_lessons_claims_are_true_and_it_can_be_finished() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    assert!(lessons::all().len() >= 18);
    for (index, lesson) in lessons::all().iter().enumerate() {
        let mut achievements = Vec::new();
        for (number, step) in lesson.steps.iter().enumerate() {
            assert_eq!(step.check(), Ok(()), "{}, {number}", lesson.id);
            let solved = work_through(lessons::task(index, number).unwrap(), &mut rng);
            achievements.extend(solved.achievement(Day(0)));
        }
        assert_eq!(achievements, [Achievement::Lesson(lesson.id.clone())]);
    }
}

#[test]
fn no_lesson_uses_notation_or_a_term_before_it_is_taught() {
    let terms = [
        ("bridge", "bridges"),
        ("template", "row-two"),
        ("ziggurat", "row-three"),
        ("ladder", "ladders"),
        ("escape", "escapes"),
        ("double threat", "double-threats"),
        ("dead", "dead-cells"),
        ("diagonal", "openings"),
        ("swap", "swap"),
        ("fork", "ladder-forks"),
        ("foldback", "foldbacks"),
    ];
    for (index, lesson) in lessons::all().iter().enumerate() {
        let texts = lesson
            .steps
            .iter()
            .flat_map(|step| [&step.ask, &step.done].into_iter().chain(&step.instead));
        for text in texts.map(|text| text.to_lowercase()) {
            assert!(!text.contains(|letter: char| letter.is_ascii_digit()), "{text}");
            for (term, taught_in) in terms {
                assert!(
                    !text.contains(term) || lessons::index_of(taught_in).unwrap() <= index,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_win_that_ignores_the_instruction_gets_no_praise() {
    let cell = |name| Move::parse(name).unwrap();
    let start =
        |id, step| Exercise::new(lessons::task(lessons::index_of(id).unwrap(), step).unwrap());
    let mut second_row = start("row-two", 1);
    attempt(&mut second_row, cell("b4"));
    assert_eq!(second_row.stage(), &Stage::Unasked(cell("b4")));
    assert!(second_row.is_at_start() && second_row.outcome().is_none());
    attempt(&mut second_row, cell("d4"));
    assert_eq!(second_row.stage(), &Stage::Asking);

    // The same holds for a step with a script.
    let mut fork = start("ladder-forks", 0);
    attempt(&mut fork, cell("c5"));
    assert_eq!(fork.stage(), &Stage::Unasked(cell("c5")));
}

#[test]
fn the_puzzles_are_many_graded_and_all_different() {
    let all = puzzles::all();
    assert!(all.len() >= 1000 && all.is_sorted_by_key(|puzzle| puzzle.rating));
    assert_eq!(all.iter().map(|puzzle| puzzle.side).collect::<HashSet<_>>(), (4..=11).collect());
    assert_eq!(all.iter().map(|puzzle| puzzle.id()).collect::<HashSet<_>>().len(), all.len());
    assert!(all.iter().all(|it| it.rating > 0 && it.wins.len() <= 2 && !it.themes.is_empty()));
    for theme in Theme::ALL {
        assert!(puzzles::with_theme(Some(theme)).count() >= 10, "{theme:?}");
    }

    let mut turned = all[0].clone();
    let size = turned.board().size();
    turned.red.iter_mut().chain(&mut turned.blue).for_each(|cell| *cell = size.rotated(*cell));
    assert_eq!(turned.id(), all[0].id());
}

#[test]
fn the_puzzles_of_the_first_release_keep_their_ids() {
    let ids = include_str!("first-puzzle-ids.txt").split_whitespace();
    assert_eq!(ids.filter_map(puzzles::index_of).count(), 240);
}

#[test]
fn a_sample_of_the_puzzles_is_sound_and_can_be_solved() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for index in (0..puzzles::all().len()).sample(&mut rng, 10) {
        let puzzle = &puzzles::all()[index];
        assert!(puzzle.is_sound(), "{puzzle:?}");
        let solved = work_through(puzzles::task(index, Series::Daily).unwrap(), &mut rng);
        assert_eq!(solved.outcome(), Some(Outcome::Solved), "there were wrong tries");
    }
}

#[test]
fn every_template_holds_against_every_intrusion_and_needs_each_cell() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (index, template) in templates::all().iter().enumerate() {
        assert!(template.is_sound(), "{template:?}");
        work_through(templates::tasks(index).choose(&mut rng).unwrap(), &mut rng);
    }
    assert_eq!(templates::all().iter().map(|it| it.row).collect::<HashSet<_>>(), (2..=5).collect());
}
