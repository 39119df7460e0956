//! Asks the solver about every claim in the data files, and times the coach's rulings.

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use hex_game::engine::StopFlag;
use hex_game::game::Move;
use hex_game::learn::lessons::Lesson;
use hex_game::learn::puzzles::Puzzle;
use hex_game::learn::templates::Template;
use hex_game::learn::{Exercise, Series, Stage, Task, lessons, puzzles, templates};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use crate::solution::Analyst;
use crate::{Outcome, USAGE, files, themes};

pub fn claims(data: &Path, kinds: &[&str]) -> Outcome {
    let templates: Vec<Template> = files::read(&data.join(files::TEMPLATES))?;
    let mut faults = Vec::new();
    for &kind in kinds {
        let count = match kind {
            "lessons" => check_lessons(data, &mut faults)?,
            "puzzles" => check_puzzles(data, &templates, &mut faults)?,
            "templates" => {
                let unsound = (1..).zip(&templates).filter(|(_, template)| !template.is_sound());
                faults.extend(
                    unsound.map(|(line, _)| format!("the template on line {line} is wrong")),
                );
                templates.len()
            }
            _ => return Err(USAGE.into()),
        };
        println!("{count} {kind} checked");
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn check_lessons(data: &Path, faults: &mut Vec<String>) -> Outcome<usize> {
    let lessons: Vec<Lesson> = serde_json::from_str(&files::text(&data.join(files::LESSONS))?)?;
    for lesson in &lessons {
        for (number, step) in (1..).zip(&lesson.steps) {
            let fault = step.check().err();
            faults.extend(fault.map(|fault| format!("{}, step {number}: {fault}", lesson.id)));
        }
    }
    Ok(lessons.len())
}

fn check_puzzles(data: &Path, templates: &[Template], faults: &mut Vec<String>) -> Outcome<usize> {
    let puzzles: Vec<Puzzle> = files::read(&data.join(files::PUZZLES))?;
    let (mut analyst, mut ids) = (Analyst::new(None), HashSet::new());
    for (line, puzzle) in (1..).zip(&puzzles) {
        let has_its_themes = puzzle.themes == themes::of(puzzle, templates, &mut analyst);
        if !puzzle.is_sound() || !has_its_themes || !ids.insert(puzzle.id()) {
            faults.push(format!("the puzzle on line {line} is wrong"));
        }
    }
    Ok(puzzles.len())
}

/// Times the built-in exercises, on a sample of each kind.
pub fn time_rulings() -> Outcome {
    const SAMPLE: usize = 40;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let from_side = |side: usize| {
        let indices = (0..puzzles::all().len()).filter(move |&it| puzzles::all()[it].side >= side);
        indices.filter_map(|index| puzzles::task(index, Series::Daily))
    };
    let steps = (0..lessons::all().len())
        .flat_map(|lesson| (0..).map_while(move |step| lessons::task(lesson, step)));
    let defences = (0..templates::all().len()).flat_map(templates::tasks);
    let samples = [
        ("puzzles", from_side(0).sample(&mut rng, SAMPLE)),
        ("puzzles from 10×10", from_side(10).sample(&mut rng, SAMPLE)),
        ("templates", defences.sample(&mut rng, SAMPLE)),
        ("lessons", steps.collect()),
    ];
    for (kind, tasks) in samples {
        let mut seconds = Vec::new();
        for task in tasks {
            time_task(task, &mut rng, &mut seconds)?;
        }
        seconds.sort_by(f64::total_cmp);
        let [median, high, longest] =
            [50, 95, 100].map(|it| seconds[(seconds.len() - 1) * it / 100]);
        let count = seconds.len();
        println!(
            "{kind}: {count} rulings, median {median:.2} s, 95% {high:.2} s, longest {longest:.2} s"
        );
    }
    Ok(())
}

/// Tries a random move at each turn, and then the expected one, for as long as there is one.
fn time_task(task: Task, rng: &mut Xoshiro256PlusPlus, seconds: &mut Vec<f64>) -> Outcome {
    let mut exercise = Exercise::new(task);
    while let Some(&right) = exercise.expected_moves().first()
        && *exercise.stage() != Stage::Solved
    {
        let any = exercise.position().board.empty_cells().choose(rng).map(Move::Place);
        for (played, exercise) in [(any, &mut exercise.clone()), (Some(right), &mut exercise)] {
            let attempt = played.and_then(|played| exercise.attempt(played)).ok_or("no move")?;
            let start = Instant::now();
            exercise.accept(attempt.rule(&StopFlag::default()).map_err(|_| "no network")?);
            seconds.push(start.elapsed().as_secs_f64());
        }
        if matches!(exercise.stage(), Stage::Refuted(..)) {
            return Err(
                format!("the coach refutes {right}: {:?}", exercise.position().board).into()
            );
        }
    }
    Ok(())
}
