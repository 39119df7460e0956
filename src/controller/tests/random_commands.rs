//! Seeded random commands, with what must hold after each of them.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::coach::{Refutation, Ruling, Task, lessons};
use crate::engine::{Engine, EngineOptions, Limit};
use crate::game::Size;

fn any_command(table: &Table, answers: &[Command], rng: &mut Xoshiro256PlusPlus) -> Command {
    use Direction::*;
    let color = *Color::BOTH.choose(rng).unwrap();
    let size = Size::new(rng.random_range(1..5), rng.random_range(1..5)).unwrap();
    let brushes = [None, None, None, Some(Brush::Eraser), Some(Brush::Stone(color))];
    let directions = [Start, Back, Forward, End, PreviousVariation, NextVariation];
    match rng.random_range(0..58) {
        0 => Command::Swap,
        1 => Command::Resign,
        2 | 3 => Command::PlayOrPause,
        4 => Command::MoveNow,
        5 => Command::SetControl(color, *[HUMAN, COMPUTER].choose(rng).unwrap()),
        6 => Command::SetSwapRule(rng.random()),
        7 => [Command::Reset, Command::Rematch, Command::Resize(size)].choose(rng).unwrap().clone(),
        8 => Command::Open(
            table.remembered.choose(rng).map_or(Game::new(size), |game| Game::clone(game)),
        ),
        9..=12 => Command::Undo,
        13..=15 => Command::Redo,
        16 => Command::Show(table.controller.game().nodes().choose(rng).unwrap()),
        17 | 18 => Command::Go(*directions.choose(rng).unwrap()),
        19 => Command::Promote,
        20 => Command::Delete,
        21 => Command::Comment(rng.random_range(0..3).to_string()),
        22 => Command::SetUp(*brushes.choose(rng).unwrap()),
        23 => Command::SetToMove(color),
        24..=36 => answers.iter().rev().take(4).choose(rng).cloned().unwrap_or(Command::MoveNow),
        37 => Command::Elapse(Duration::from_secs(rng.random_range(0..4))),
        38 => {
            let [base, increment] =
                [1..9, 0..2].map(|range| Duration::from_secs(rng.random_range(range)));
            let time_control = rng.random_bool(0.7).then_some(TimeControl { base, increment });
            Command::NewGame(Terms { time_control, ..table.controller.terms() })
        }
        39 => [Command::Review, Command::Review, Command::CancelReview, Command::Helped]
            .choose(rng)
            .unwrap()
            .clone(),
        40 | 41 => table.review.map_or(Command::Review, |ticket| {
            Command::Judged(
                ticket,
                table.controller.game().nodes().choose(rng).unwrap(),
                super::coaching::blunder(),
            )
        }),
        42 => {
            let (game, report) = (table.controller.game(), table.controller.report());
            let retry =
                report.mistakes().choose(rng).and_then(|entry| Task::of_mistake(game, entry));
            Command::Practise(retry.or(lessons::task(0, rng.random_range(0..4))).map(Box::new))
        }
        43 | 44 => table.ruling.as_ref().map_or(Command::Practise(None), |(ticket, _)| {
            let rulings = [
                None,
                Some(Ruling::Right { reply: None }),
                Some(Ruling::Wrong(Refutation::default())),
            ];
            Command::Ruled(*ticket, rulings.choose(rng).unwrap().clone())
        }),
        _ => Command::Click(Cell::new(rng.random_range(0..4), rng.random_range(0..4))),
    }
}

#[test]
fn the_board_the_tree_the_thought_and_the_autosave_stay_in_step() {
    for seed in 0..50 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut engine =
            Engine::new(Mode::Random, EngineOptions { seed: Some(seed), threads: None });
        let mut table = Table::running("4", HUMAN, COMPUTER);
        let (mut answers, mut answered) = (Vec::new(), None);
        for _ in 0..2000 {
            let command = any_command(&table, &answers, &mut rng);
            let before = table.controller.game().clone();
            table.send(command.clone());
            let replaces = matches!(
                command,
                Command::Reset
                    | Command::Rematch
                    | Command::Resize(_)
                    | Command::NewGame(_)
                    | Command::Open(_)
            );
            if replaces && !before.is_blank() && before != *table.controller.game() {
                assert_eq!(table.remembered.last(), Some(&before), "{seed}: {command:?}");
            }

            let controller = &table.controller;
            let (game, shown) = (controller.game(), controller.shown());
            assert_eq!(controller.position(), &game.position(shown), "{seed}: {command:?}");
            assert!(table.saved.as_ref().is_none_or(|saved| (&saved.0, saved.1) == (game, shown)));
            assert_eq!(table.review.is_some(), controller.review_progress().is_some());
            let thinks = matches!(controller.activity(), Activity::Thinking(_));
            assert_eq!(table.thought.is_some(), thinks, "{seed}: {command:?}");

            let Some(Request { ticket, position, .. }) = &table.thought else { continue };
            assert_eq!(position, controller.position(), "{seed}: {command:?}");
            if answered.replace(*ticket) != Some(*ticket) {
                let answer = engine.choose(position, &Limit::default()).unwrap();
                answers.extend([Command::Answer(*ticket, answer), Command::PaceElapsed(*ticket)]);
            }
        }
    }
}
