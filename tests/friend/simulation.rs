//! Whole games under drops, duplicates, restarts and links, against a plain list of the moves.

use std::time::Duration;

use hex_game::friend::{Act, Clock, Connection, Event, Link, Order, Role, SharedGame, Terms};
use hex_game::game::{Move, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::table::Table;

type Rng = Xoshiro256PlusPlus;

#[derive(Default)]
struct Seen {
    swaps: usize,
    take_backs: usize,
    rematches: usize,
    moves_by_record: usize,
    losses_on_time: usize,
}

fn random_terms(rng: &mut Rng) -> Terms {
    let handicap = rng.random_range(0..8u8).saturating_sub(5);
    Terms {
        size: Size::new(rng.random_range(3..6), rng.random_range(3..6)).unwrap(),
        swap_rule: handicap == 0 && rng.random_bool(0.8),
        handicap,
        clock: rng.random_bool(0.4).then_some(Clock { base: 6000, increment: 500 }),
        red: *Role::BOTH.choose(rng).unwrap(),
    }
}

/// Most of these make no sense most of the time, and must then change nothing.
fn random_act(game: &SharedGame, rng: &mut Rng) -> Act {
    let (position, spent) = (game.position(), Duration::from_millis(rng.random_range(0..3000)));
    let cell = position.size().cells().choose(rng).unwrap();
    match rng.random_range(0..100) {
        0 => Act::Resign,
        1 => game.move_after(Move::Pass, spent),
        2..10 => game.take_back_request(),
        10..30 => game.take_back_answer(rng.random()),
        30..34 => Act::Chat("hello".into()),
        34..37 => Act::AllowCoach(rng.random()),
        37..45 if game.round == 0 => Act::Rematch,
        45..60 => game.move_after(Move::swap_for(position.size()), spent),
        _ => game.move_after(Move::Place(cell), spent),
    }
}

fn line(game: &SharedGame) -> Vec<(Role, Move)> {
    let turns = game.turns().into_iter().map(|(_, turn)| (turn.role, turn.played));
    turns.filter(|(_, played)| *played != Move::Resign).collect()
}

fn play(seed: u64, seen: &mut Seen) {
    let rng = &mut Rng::seed_from_u64(seed);
    let mut table = Table::invited(random_terms(rng));
    // The moves as an onlooker would list them, who stands behind whoever changes them.
    let mut expected: Vec<Vec<(Role, Move)>> = vec![Vec::new(); 2];
    let (mut old_lines, mut old_links) = (Vec::new(), Vec::<(Role, Link)>::new());
    for step in 0.. {
        let role = *Role::BOTH.choose(rng).unwrap();
        let before = table.game(role);
        if before.is_over() && rng.random_bool(0.02) {
            break;
        }
        table.now += Duration::from_millis(500);
        match rng.random_range(0..100) {
            0..40 => {
                let act = random_act(&before, rng);
                table.act(role, act.clone());
                let (after, moves) = (table.game(role), &mut expected[before.round as usize]);
                match act {
                    _ if after == before => {}
                    Act::Move { played, .. } => {
                        let is_free =
                            moves.len() < 2 * usize::from(after.terms.handicap) && !after.is_over();
                        moves.push((role, played));
                        moves.extend(is_free.then_some((!role, Move::Pass)));
                        seen.swaps += usize::from(played.is_swap());
                        seen.losses_on_time += usize::from(played == Move::Forfeit);
                    }
                    Act::AnswerTakeBack { allowed: true, .. } => {
                        let is_own = |at: &usize| {
                            at.is_multiple_of(2) || *at >= 2 * usize::from(after.terms.handicap)
                        };
                        moves.truncate(
                            (0..moves.len())
                                .filter(is_own)
                                .rfind(|&at| moves[at].0 != role)
                                .unwrap(),
                        );
                        seen.take_backs += 1;
                    }
                    _ => {}
                }
            }
            40..80 => old_lines.extend(table.deliver(role).map(|line| (role, table.peer, line))),
            80..84 => {
                if let Some((sender, peer, line)) = old_lines.choose(rng).cloned() {
                    table.handle(!sender, Event::Line(peer, line));
                }
            }
            84..89 => table.reconnect(),
            89..91 => table.restart(role),
            91 => drop(table.handle(role, Event::Closed(table.peer))),
            92..94 => drop(table.handle(role, Event::Beat)),
            94..97 => {
                let text = table.standing(role).move_link.to_string();
                old_links.push((role, Link::find(&text).unwrap().unwrap()));
                let (sender, link) = old_links.iter().rev().take(2).choose(rng).unwrap().clone();
                let refusal = table.standing(!sender).refusal;
                table.order(!sender, Order::TakeLink(Box::new(link)));
                assert_eq!(table.standing(!sender).refusal, refusal, "seed {seed}, step {step}");
            }
            _ => {
                let (friends, own) = (table.game(!role), line(&before));
                let next =
                    line(&friends).strip_prefix(&own[..]).and_then(|added| added.first().copied());
                let is_same_game = friends.round == before.round && before.mover() == Some(!role);
                // No ordinary link holds a clock. One from before a take-back must be refused.
                if let Some((_, played)) = next.filter(|it| is_same_game && it.1 != Move::Forfeit) {
                    let is_stale = expected[before.round as usize].len() == own.len();
                    table.order(role, Order::TakeMove(played));
                    let is_taken = table.game(role) != before;
                    assert!(!(is_stale && is_taken), "seed {seed}, step {step}");
                    seen.moves_by_record += usize::from(is_taken);
                }
            }
        }
        check(&table, &expected, &format!("seed {seed}, step {step}"));
    }
    table.reconnect();
    table.settle();
    let [host, guest] = Role::BOTH.map(|role| table.standing(role).ledger);
    assert_eq!(host.game(), guest.game(), "seed {seed}");
    assert_eq!(line(host.game()), expected[host.game().round as usize], "seed {seed}");
    assert_eq!(
        (host.record(), host.chat_count()),
        (guest.record(), guest.chat_count()),
        "seed {seed}"
    );
    assert_eq!(host.record().outcome().is_some(), host.game().is_over(), "seed {seed}");
    assert!(host.is_delivered() && guest.is_delivered(), "seed {seed}");
    seen.rematches += host.game().round as usize;
}

/// Nobody is ever refused, and each side differs from the onlooker only by what is on its way.
fn check(table: &Table, expected: &[Vec<(Role, Move)>], place: &str) {
    for role in Role::BOTH {
        let standing = table.standing(role);
        assert!(!matches!(standing.connection, Connection::Failed(_)), "{place}: {standing:?}");
        let game = standing.ledger.game();
        let (held, moves) = (line(game), &expected[game.round as usize]);
        assert!(moves.starts_with(&held) || held.starts_with(moves), "{place}");
    }
}

#[test]
fn both_sides_hold_the_same_game_whatever_is_lost_repeated_or_restarted() {
    let mut seen = Seen::default();
    (0..1000).for_each(|seed| play(seed, &mut seen));
    let Seen { swaps, take_backs, rematches, moves_by_record, losses_on_time } = seen;
    let counts = [swaps, take_backs, rematches, moves_by_record, losses_on_time];
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}
