//! Seeded random commands, with what must hold after each of them.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::coach::{Refutation, Ruling};
use crate::engine::{Engine, EngineOptions, Limit};
use crate::game::Size;
use crate::learn::lessons;

fn any_command(table: &Table, answers: &[Command], rng: &mut Xoshiro256PlusPlus) -> Command {
    use Direction::*;
    let controller = &table.controller;
    let color = *Color::BOTH.choose(rng).unwrap();
    let brushes = [None, None, None, Some(Brush::Eraser), Some(Brush::Stone(color))];
    let directions = [Start, Back, Forward, End, PreviousVariation, NextVariation];
    let any_node = controller.game().nodes().choose(rng).unwrap();
    match rng.random_range(0..64) {
        0 => [Command::Swap, Command::Pass].choose(rng).unwrap().clone(),
        1 => Command::Resign,
        2 | 3 => Command::PlayOrPause,
        4 => Command::MoveNow,
        5 => Command::SetControl(color, [HUMAN, COMPUTER].choose(rng).unwrap().clone()),
        6 if rng.random() => Command::SetSwapRule(rng.random()),
        6 => Command::StateSwapRule(rng.random::<bool>().then(|| rng.random())),
        7 => [Command::Reset, Command::Rematch, Command::NextLevel].choose(rng).unwrap().clone(),
        8 => match table.remembered.choose(rng) {
            Some(recent) if rng.random() => Command::Open(recent.clone()),
            recent => Command::Open(recent.map_or(read("(;SZ[3])"), |it| read(&to_sgf(&it.game)))),
        },
        9..=14 => Command::Undo,
        15..=17 => Command::Redo,
        18 => Command::Show(any_node),
        19 | 20 => Command::Go(*directions.choose(rng).unwrap()),
        21 => [Command::Promote, Command::ShowLive].choose(rng).unwrap().clone(),
        22 => Command::Delete,
        23 => Command::Comment(rng.random_range(0..1000).to_string()),
        24 => Command::SetUp(*brushes.choose(rng).unwrap()),
        25 if rng.random() => Command::SetToMove(color),
        25 => Command::Sketch(Cell::new(0, 0), Cell::new(rng.random_range(0..3), 0)),
        26..=38 => answers.iter().rev().take(4).choose(rng).cloned().unwrap_or(Command::MoveNow),
        39 => Command::Elapse(Duration::from_secs(rng.random_range(0..4))),
        40 => {
            let [base, increment] =
                [1..9, 0..2].map(|range| Duration::from_secs(rng.random_range(range)));
            let rules = Rules {
                size: Size::new(rng.random_range(1..5), rng.random_range(1..5)).unwrap(),
                swap_rule: rng.random(),
                handicap: rng.random_range(0..6u8).saturating_sub(3),
                time_control: rng.random_bool(0.7).then_some(TimeControl { base, increment }),
                is_taught: rng.random_bool(0.3),
            };
            Command::NewGame(rules, controller.document().seats.clone())
        }
        41 => [Command::Review(Effort::NORMAL), Command::CancelReview, Command::Hint]
            .choose(rng)
            .unwrap()
            .clone(),
        42 => [Command::SetAnalysing, Command::SetConnections].choose(rng).unwrap()(rng.random()),
        43 | 44 => table.review().map_or(Command::Review(Effort::NORMAL), |ticket| {
            Command::Report(ticket, Finding::Judged(any_node, super::coaching::blunder()))
        }),
        45 => {
            let task = controller.second_try(0).or(lessons::task(0, rng.random_range(0..4)));
            Command::Practise(task.map(Box::new))
        }
        46 | 47 => match table.job(|work| matches!(work, Work::Ruling(_))) {
            None => Command::Practise(None),
            Some((ticket, _)) => {
                let rulings = [Ruling::Right { reply: None }, Ruling::Wrong(Refutation::default())];
                let ruling = rulings.get(rng.random_range(0..3)).cloned();
                Command::Report(ticket, ruling.map_or(Finding::Failed, Finding::Ruling))
            }
        },
        48 | 49 => match table.job(|work| matches!(work, Work::Check(..))) {
            Some((ticket, _)) => Command::Report(ticket, Finding::Objection(None)),
            None => Command::AskAbout(Cell::new(rng.random_range(0..5), 0)),
        },
        _ => Command::Click(Cell::new(rng.random_range(0..4), rng.random_range(0..4))),
    }
}

/// A node with its move and its comment.
type Content = (NodeId, Option<(Color, Move)>, String);

fn contents(game: &Game) -> HashSet<Content> {
    let content = |id| (id, game.node(id).played(), game.node(id).comment().to_owned());
    game.nodes()
        .map(content)
        .filter(|(_, played, comment)| played.is_some() || !comment.is_empty())
        .collect()
}

/// All that the user has ever deleted.
#[derive(Default)]
struct Deleted(HashSet<Content>);

impl Deleted {
    /// A move or a comment goes only when it is deleted or overwritten, when that deletion is
    /// redone, or with its whole game into the recent ones.
    fn check(&mut self, command: &Command, before: &Document, number_before: u64, table: &Table) {
        let (now, old) = (contents(table.controller.game()), contents(&before.game));
        if table.controller.game_number() != number_before {
            let kept = table.remembered.last().map(|recent| contents(&recent.game));
            return assert!(old.is_empty() || kept == Some(old), "{command:?}");
        }
        let is_below_shown = |id| before.game.ancestry(id).any(|id| id == before.shown);
        for lost in old.difference(&now) {
            match command {
                Command::Delete => {
                    assert!(is_below_shown(lost.0));
                    self.0.insert(lost.clone());
                }
                Command::Comment(_) => assert_eq!(lost.0, before.shown),
                Command::Redo => assert!(self.0.contains(lost), "{lost:?}"),
                _ => panic!("{command:?} lost {lost:?}"),
            }
        }
    }
}

fn check_state(table: &Table) {
    let controller = &table.controller;
    let (document, game) = (controller.document(), controller.game());
    assert_eq!(controller.position(), &game.position(document.shown));
    assert_eq!(controller.live_position, game.position(document.live));
    assert!(document.purpose == Purpose::Play || document.live == document.shown);
    let without_time = |document: &Document| Document { spent: Duration::ZERO, ..document.clone() };
    assert!(table.saved.as_ref().is_none_or(|saved| without_time(saved) == without_time(document)));
    assert_eq!(table.review().is_some(), controller.review_progress().is_some());
    assert_eq!(table.thought().is_some(), controller.is_thinking());
    assert!(table.thought().is_none_or(|request| request.position == controller.live_position));
    let is_checking = table.job(|work| matches!(work, Work::Check(..))).is_some();
    assert!(
        !matches!(controller.activity(), Activity::Thinking(_))
            || controller.is_thinking() != is_checking
    );
}

#[test]
fn nothing_is_lost_and_the_board_the_tree_the_thought_and_the_autosave_stay_in_step() {
    for seed in 0..50 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut engine =
            Engine::new(Mode::Random, EngineOptions { seed: Some(seed), ..Default::default() });
        let mut table = Table::running("4", HUMAN, COMPUTER);
        let (mut answers, mut answered, mut deleted) = (Vec::new(), None, Deleted::default());
        for _ in 0..2000 {
            let command = any_command(&table, &answers, &mut rng);
            let (before, number) =
                (table.controller.document().clone(), table.controller.game_number());
            table.send(command.clone());
            deleted.check(&command, &before, number, &table);
            check_state(&table);
            if matches!(command, Command::Undo | Command::Redo) {
                // Reading it back checks that every line is still legal.
                assert!(record::read_own_sgf(&to_sgf(table.controller.game())).is_some(), "{seed}");
            }

            let Some(Request { position, .. }) = table.thought() else { continue };
            let ticket = table.ticket();
            if answered.replace(ticket) != Some(ticket) {
                let answer = engine.choose(position, &Limit::default()).unwrap().to_string();
                answers.extend([
                    chosen(ticket, &answer),
                    Command::Report(ticket, Finding::PaceElapsed),
                ]);
            }
        }
    }
}
