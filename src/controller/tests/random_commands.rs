//! Seeded random commands, with what must hold after each of them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::{Engine, EngineOptions, Limit};
use crate::game::Size;

fn any_command(table: &Table, answers: &[Command], rng: &mut Xoshiro256PlusPlus) -> Command {
    use Direction::*;
    let color = *Color::BOTH.choose(rng).unwrap();
    let size = Size::new(rng.random_range(1..5), rng.random_range(1..5)).unwrap();
    let brushes = [None, None, None, Some(Brush::Eraser), Some(Brush::Stone(color))];
    let directions = [Start, Back, Forward, End, PreviousVariation, NextVariation];
    match rng.random_range(0..50) {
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
            table.send(command.clone());

            let controller = &table.controller;
            let (game, shown) = (controller.game(), controller.shown());
            assert_eq!(controller.position(), &game.position(shown), "{seed}: {command:?}");
            assert!(table.saved.as_ref().is_none_or(|saved| (&saved.0, saved.1) == (game, shown)));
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
