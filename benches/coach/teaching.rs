//! How well reviews explain, and whether their verdicts stand up.

use std::collections::BTreeMap;
use std::fs;

use hex_game::coach::{Effort, Judgement, Reason, Report, Review, Verdict};
use hex_game::engine::network::Network;
use hex_game::engine::search::Searcher;
use hex_game::engine::{Engine, EngineOptions, Level, Limit, Mode, StopFlag};
use hex_game::game::{Color, Move, Position};
use hex_game::record::{self, Game, NodeId};

use crate::claims::Claim;
use crate::truth::game_between;

/// Each judged move, with the position before it.
fn review(game: &Game) -> Vec<(Position, Move, Judgement)> {
    let mut judged = game.clone();
    let keep = |node, judgement: Judgement| judged.set_review(node, Some(&judgement.encode()));
    let review = Review::new(game, NodeId::ROOT, Effort::NORMAL).with_threads(1);
    review.run(&StopFlag::default(), keep).unwrap();
    let report = Report::of(&judged, NodeId::ROOT);
    let with_position = |(entry, judgement): (&hex_game::coach::Entry, &Judgement)| {
        let before = game.position(game.parent(entry.node).unwrap());
        (Position { to_move: entry.mover, ..before }, entry.played, judgement.clone())
    };
    report.judged().map(with_position).collect()
}

fn is_false(position: &Position, played: Move, judgement: &Judgement) -> bool {
    let stones = played.cell().zip(judgement.best.and_then(Move::cell));
    stones.zip(judgement.reason.as_ref()).is_some_and(|((played, best), reason)| {
        let (board, mover) = (&position.board, position.to_move);
        let is_false = !Claim { board, mover, played, best }.is_true(reason);
        if is_false {
            println!("False: {mover:?} {played}, not {best}: {reason:?}{board:?}");
        }
        is_false
    })
}

fn key(reason: Option<&Reason>) -> String {
    let value = serde_json::to_value(reason).unwrap();
    value.as_object().and_then(|it| it.keys().next().cloned()).unwrap_or("none".into())
}

/// Counts the reasons for the mistakes in these records, and checks them. With `searches`, each
/// unproven mistake and its better move are searched fifty times as long as a review does.
pub fn records(files: &[String], searches: bool) {
    let network = Network::shipped().unwrap();
    let chance_after = |mut position: Position, played: Move| {
        position.play(played).unwrap();
        if position.board.winner().is_some() {
            return 1.0;
        }
        let mut searcher = Searcher::new(&network, 1, 1);
        searcher.look_at(&position.board, position.to_move);
        searcher.run(Effort::NORMAL.times(50).visits(&position.board), &Limit::default());
        (1.0 - searcher.value()) / 2.0
    };
    let mut reasons = [BTreeMap::<String, usize>::new(), BTreeMap::new()];
    let [mut moves, mut given, mut untrue, mut checked, mut cleared] = [0; 5];
    let games_of = |file| record::read(&fs::read(file).unwrap(), None).unwrap();
    for (position, played, judgement) in files.iter().flat_map(games_of).flat_map(|it| review(&it))
    {
        moves += 1;
        given += usize::from(judgement.reason.is_some());
        untrue += usize::from(is_false(&position, played, &judgement));
        let is_theoretical = judgement.theoretical_verdict().is_mistake();
        if judgement.verdict.is_mistake() {
            let counts = &mut reasons[usize::from(!is_theoretical)];
            *counts.entry(key(judgement.reason.as_ref())).or_default() += 1;
        }
        // The first two moves are judged by the table of openings, and a proof needs no check.
        if searches && is_theoretical && judgement.swap_rule.is_none() && judgement.lost < 1.0 {
            let [offered, kept] =
                [judgement.best.unwrap(), played].map(|it| chance_after(position.clone(), it));
            let (number, lost) = (position.turns + 1, judgement.lost);
            println!(
                "{} {number}. {played} loses {lost:.2}, then {:.2}",
                position.size(),
                offered - kept
            );
            checked += 1;
            cleared += usize::from(offered - kept < 0.08);
        }
    }
    for (name, counts) in ["cost a chance", "were made in a lost game"].iter().zip(reasons) {
        let (all, none) = (counts.values().sum::<usize>(), counts.get("none").unwrap_or(&0));
        println!(
            "{} of {all} mistakes and blunders that {name} have a reason: {counts:?}",
            all - none
        );
    }
    println!("{untrue} of {given} reasons are false, in {moves} moves");
    println!("Of {checked} unproven mistakes and blunders, the longer search calls {cleared} good");
}

/// Reviews the losses of Random and of Level 1 to Level 5, from this seed on.
pub fn losses(first_seed: u64) {
    const GAMES: usize = 10;
    let mut wins_by_move = [0; 3];
    for (level, side) in [(0, 7), (0, 9), (1, 7), (1, 9)] {
        let lost_games = (first_seed..).filter_map(|seed| {
            let loser = Color::BOTH[seed as usize % 2];
            let levels = if loser == Color::Red { [level, 5] } else { [5, level] };
            let mut game = game_between(levels, side, seed);
            game.info.swap_rule = Some(false);
            (game.outcome()?.winner != loser).then_some((game, loser))
        });
        let [mut taught, mut moves, mut marked, mut given, mut untrue] = [0; 5];
        for (game, loser) in lost_games.take(GAMES) {
            let mut explained = 0;
            for (position, played, judgement) in review(&game) {
                let is_losers = position.to_move == loser;
                explained += usize::from(is_losers && judgement.reason.is_some());
                moves += usize::from(!is_losers);
                marked += usize::from(!is_losers && judgement.verdict > Verdict::Good);
                given += usize::from(judgement.reason.is_some());
                untrue += usize::from(is_false(&position, played, &judgement));
                if judgement.in_theory.is_some() {
                    wins_by_move[0] += REPLAYS;
                    wins_by_move[1] += wins_after(&position, played);
                    wins_by_move[2] += wins_after(&position, judgement.best.unwrap());
                }
            }
            taught += usize::from(explained >= 2);
        }
        println!(
            "Level {level} on {side}x{side}: {taught} of {GAMES} losses have two explained faults; {marked} of Level 5's {moves} moves are marked down; {untrue} of {given} reasons are false"
        );
    }
    let [games, played, better] = wins_by_move;
    println!(
        "Faults in lost games, played on by Level 2: of {games} games, the move wins {played} and the better one {better}"
    );
}

const REPLAYS: usize = 10;

fn wins_after(position: &Position, first: Move) -> usize {
    let wins = |&seed: &usize| {
        let options = EngineOptions {
            seed: Some((seed + REPLAYS * position.turns) as u64),
            threads: Some(1),
        };
        let mut engine = Engine::new(Mode::Level(Level::new(2).unwrap()), options);
        let (mut next, mut end) = (Some(first), position.clone());
        while let Some(played) = next {
            end.play(played).unwrap();
            next = engine.choose(&end, &Limit::default());
        }
        end.winner() == Some(position.to_move)
    };
    (0..REPLAYS).filter(wins).count()
}
