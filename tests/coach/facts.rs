use hex_game::coach::{End, Links, Reason, Survey, hint, winning_moves};
use hex_game::engine::Limit;
use hex_game::engine::solver::{Solver, dead_cells};
use hex_game::game::{Board, Cell, Color, Move, Position};

use crate::truth::{all_lose_outside, game_between, holds, winner};

fn after(size: &str, moves: &str) -> Position {
    let mut position = Position::new(size.parse().unwrap());
    moves.split_whitespace().for_each(|word| position.play(Move::parse(word).unwrap()).unwrap());
    position
}

fn open_positions(side: usize, games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(move |seed| {
        let game = game_between([1, 2], side, seed);
        let positions: Vec<Position> = game.nodes().map(|node| game.position(node)).collect();
        positions.into_iter().filter(|position| position.winner().is_none())
    })
}

#[test]
fn every_link_holds_and_every_move_outside_the_must_play_region_loses() {
    let (mut links, mut regions) = (0, 0);
    for position in open_positions(6, 6) {
        let Position { board, to_move, .. } = &position;
        let survey = Survey::of(&position, &Limit::default()).unwrap();
        for side in &survey.links.0 {
            for link in side.links.iter().filter(|link| link.carrier.len() <= 10) {
                assert!(holds(board, side.color, link), "{link:?}{board:?}");
                links += 1;
            }
            assert!(!side.is_complete() || winner(board, !side.color) == side.color, "{board:?}");
        }
        if let Some(region) = survey.must_play {
            assert!(all_lose_outside(&region, board, *to_move), "{region:?}{board:?}");
            regions += 1;
        }
    }
    assert!(links > 100 && regions > 30, "{links}, {regions}");
}

#[test]
fn the_last_link_between_the_two_edges_is_found() {
    let board = after("4", "b1 d1 b2 d2 b3").board;
    let links = Links::find(&board, Color::Red, 22, &Limit::default());
    let carriers: Vec<_> = links.links.iter().map(|link| link.carrier.clone()).collect();
    assert_eq!(carriers, [["a4", "b4"].map(|name| Cell::parse(name).unwrap())]);
    assert!(links.is_complete());
}

#[test]
fn no_bridge_is_missed() {
    let mut bridges = 0;
    for position in open_positions(6, 12) {
        for color in Color::BOTH {
            let links = Links::find(&position.board, color, 22, &Limit::default());
            for bridge in Links::bridges(&position.board, color).unwrap().links {
                assert!(links.joins(bridge.ends), "{bridge:?}{:?}", position.board);
                bridges += 1;
            }
        }
    }
    assert!(bridges > 200, "{bridges}");
}

#[test]
fn the_winning_moves_are_those_that_trying_each_finds() {
    for Position { board, to_move, .. } in open_positions(5, 6) {
        let wins = |&cell: &Cell| winner(&board.with(cell, to_move), !to_move) == to_move;
        let found = winning_moves(&mut Solver::default(), &board, to_move, &Limit::default());
        assert_eq!(found, Some(board.empty_cells().filter(wins).collect()), "{board:?}");
    }
}

#[test]
fn a_dead_cell_changes_the_winner_of_no_full_board() {
    let mut checked = 0;
    for Position { board, .. } in
        open_positions(4, 40).filter(|position| position.board.stone_count() >= 5)
    {
        for dead in dead_cells(&board) {
            let others: Vec<Cell> = board.empty_cells().filter(|&cell| cell != dead).collect();
            for colouring in 0..1usize << others.len() {
                let filling = others
                    .iter()
                    .enumerate()
                    .map(|(bit, &cell)| (cell, Color::BOTH[colouring >> bit & 1]));
                let full = Board::with_stones(board.size(), board.stones().chain(filling));
                assert!(full.winner().is_some(), "{dead}{board:?}");
            }
            checked += 1;
        }
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn the_edge_templates_of_rows_two_to_four_are_found() {
    for (stone, cells) in [("f10", 2), ("f9", 8), ("f8", 19)] {
        let found =
            Links::find(&after("11", stone).board, Color::Red, usize::MAX, &Limit::default());
        let [link] = &found.links[..] else { panic!("{stone}: {:?}", found.links) };
        assert_eq!((link.ends[1], link.carrier.len()), (End::SecondEdge, cells));
        assert_eq!(found.anchored_stones().collect::<Vec<_>>(), [Cell::parse(stone).unwrap()]);
    }
}

#[test]
fn a_board_too_large_for_the_solver_still_shows_its_bridges() {
    let survey = Survey::of(&after("64", "d2 z9 c4"), &Limit::default()).unwrap();
    assert_eq!(survey.links[Color::Red].links.len(), 2);
}

#[test]
fn a_hint_is_legal_and_names_a_plain_reason() {
    let advice = |position: &Position| hint(position, &Limit::default());
    let c3 = Cell::parse("c3").unwrap();
    assert_eq!(advice(&after("3", "c1 a1 c2 b3")).unwrap().reason, Some(Reason::WinAtOnce(c3)));
    assert_eq!(advice(&after("3", "c1 b3 c2")).unwrap().reason, Some(Reason::LossAtOnce(c3)));
    assert_eq!(advice(&after("5", "c3").with_swap_rule(true)).unwrap().suggested, Move::SwapPieces);
    assert_eq!(advice(&after("1", "a1")), None);
    for size in ["1", "64x1", "2x9", "64"] {
        for mut position in [false, true].map(|swap_rule| after(size, "").with_swap_rule(swap_rule))
        {
            position.play(advice(&position).unwrap().suggested).unwrap();
        }
    }
}
