use std::collections::HashSet;

use super::table::{BadLine, SIDES, Table};
use super::{Opening, Openings};
use crate::engine::network::Network;
use crate::engine::solver::Solver;
use crate::engine::{Limit, StopFlag};
use crate::game::{Board, Cell, Color, MAX_SIDE, Size};

fn square(side: usize) -> Size {
    Size::square(side).unwrap()
}

fn stopped() -> Limit {
    let stop = StopFlag::default();
    stop.raise();
    Limit::new(None, stop)
}

#[test]
fn the_shipped_table_is_complete_and_made_by_the_shipped_network() {
    let outdated = Table::shipped().outdated(&Network::shipped().unwrap(), 1);
    assert!(outdated.is_empty(), "make the table again, as docs/engine.md describes");
    for side in SIDES {
        let openings = Openings::of(square(side), Color::Red, &stopped());
        assert!(openings.all().iter().all(|opening| opening.is_proven == (side <= 7)), "{side}");
    }
}

#[test]
fn small_boards_of_any_shape_agree_with_the_solver_for_either_opener() {
    let mut solver = Solver::default();
    for (columns, rows) in (1..=5).flat_map(|columns| (1..=5).map(move |rows| (columns, rows))) {
        let size = Size::new(columns, rows).unwrap();
        for opener in Color::BOTH {
            for opening in Openings::of(size, opener, &Limit::default()).all() {
                let board = Board::new(size).with(opening.cell, opener);
                let winner = solver.solve(&board, !opener, &Limit::default()).unwrap().winner;
                assert!(opening.is_proven);
                assert_eq!(opening.chance, f32::from(winner == opener), "{board:?}");
            }
        }
    }
}

#[test]
fn on_every_square_the_centre_is_taken_and_the_acute_corners_are_left() {
    for side in 2..=MAX_SIDE {
        let takes =
            |cell| Opening::of(square(side), Color::Red, cell, &stopped()).is_worth_swapping();
        assert!(takes(Cell::new(side / 2, (side - 1) / 2)), "{side}");
        assert!(!takes(Cell::new(0, 0)) && !takes(Cell::new(side - 1, side - 1)), "{side}");
    }
}

#[test]
fn fair_stones_vary_and_are_never_central() {
    for side in 5..=MAX_SIDE {
        let fair = Openings::of(square(side), Color::Red, &stopped()).fair();
        let centre = Cell::new(side / 2, (side - 1) / 2);
        assert!(fair.len() >= 2 && fair.iter().all(|stone| stone.cell != centre), "{side}");
    }
}

#[test]
fn the_margin_of_fairness_narrows_where_all_chances_are_close() {
    let fair_stones = |step: f32| {
        let mut openings = Openings::of(square(8), Color::Red, &stopped());
        for (place, opening) in (-32_i8..).zip(&mut openings.moves) {
            opening.chance = 0.5 + f32::from(place) * step;
        }
        openings.fair().len()
    };
    assert_eq!([0.015, 0.002, 0.0005].map(fair_stones), [5, 13, 13]);
}

#[test]
fn a_board_beyond_the_table_is_searched_and_stays_symmetric() {
    let size = square(20);
    let searched = Openings::of(size, Color::Red, &Limit::default().at_most_visits(1));
    assert_ne!(searched, Openings::of(size, Color::Red, &stopped()));
    let chance = |cell| searched.all()[size.index(cell)].chance;
    assert!(size.cells().all(|cell| chance(cell) == chance(size.rotated(cell))));
    assert!(searched.all().iter().map(|opening| opening.cell).eq(size.cells()));
}

#[test]
fn making_a_table_goes_on_where_it_stopped() {
    let (network, mut table) = (Network::frozen().unwrap(), Table::default());
    let all: HashSet<_> = table.outdated(&network, 4).into_iter().collect();
    let (proven, searched) = ((square(3), Cell::new(1, 1)), (square(8), Cell::new(2, 0)));
    table.rate(proven, &network, 4, 1);
    table.rate(searched, &network, 4, 1);
    let done = |text: &str, visits| {
        let left = text.parse::<Table>().unwrap().outdated(&network, visits).into_iter().collect();
        &all - &left
    };
    let text = table.to_string();
    assert_eq!(done(&text, 4), HashSet::from([proven, searched]));
    assert_eq!(done(&text, 5), HashSet::from([proven]));
    let by_another_network = text.replace(&network.samples_learned().to_string(), "1");
    assert_eq!(done(&by_another_network, 4), HashSet::from([proven]));
    assert_eq!(format!("{text}3\td1\t0.5\t4\t1\n").parse::<Table>(), Err(BadLine(4)));
    assert_eq!("a letter".parse::<Table>(), Err(BadLine(1)));
}
