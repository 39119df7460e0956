//! The solver against brute force, and at its limits.

use std::collections::HashMap;

use hex_game::engine::solver::{Analysis, Proof, Rules, Solver, SolverOptions};
use hex_game::engine::{Limit, StopFlag};
use hex_game::game::{Board, Cell, Color, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

/// Plain minimax over the empty cells of one board, which knows nothing about Hex but who has won.
struct BruteForce {
    cells: Vec<Cell>,
    /// Whether Red wins the full board on which it has this subset of the cells.
    red_wins: Vec<bool>,
    known: HashMap<(u32, u32, Color), Color>,
}

impl BruteForce {
    fn new(board: &Board) -> BruteForce {
        fn fill(board: &Board, cells: &[Cell], red_wins: &mut Vec<bool>) {
            if let Some(winner) = board.winner() {
                return red_wins
                    .extend(std::iter::repeat_n(winner == Color::Red, 1 << cells.len()));
            }
            let (&last, rest) = cells.split_last().expect("a full board has a winner");
            for color in [Color::Blue, Color::Red] {
                let mut next = board.clone();
                next.place(last, color);
                fill(&next, rest, red_wins);
            }
        }
        let (cells, mut red_wins) = (board.empty_cells().collect::<Vec<_>>(), Vec::new());
        fill(board, &cells, &mut red_wins);
        BruteForce { cells, red_wins, known: HashMap::new() }
    }

    fn winner_with(&mut self, stones: &[(Cell, Color)], to_move: Color) -> Color {
        let mask = |color| {
            let has = |index: &usize| stones.contains(&(self.cells[*index], color));
            (0..self.cells.len()).filter(has).map(|index| 1 << index).sum()
        };
        self.winner(mask(Color::Red), mask(Color::Blue), to_move)
    }

    fn winner(&mut self, red: u32, blue: u32, to_move: Color) -> Color {
        let empty = (self.red_wins.len() as u32 - 1) & !red & !blue;
        if self.red_wins[red as usize] {
            return Color::Red;
        } else if !self.red_wins[(red | empty) as usize] {
            return Color::Blue;
        } else if let Some(&winner) = self.known.get(&(red, blue, to_move)) {
            return winner;
        }
        let mut moves =
            (0..self.cells.len()).map(|index| 1 << index).filter(|bit| empty & bit != 0);
        let wins = moves.any(|bit| match to_move {
            Color::Red => self.winner(red | bit, blue, Color::Blue) == to_move,
            Color::Blue => self.winner(red, blue | bit, Color::Red) == to_move,
        });
        let winner = if wins { to_move } else { !to_move };
        self.known.insert((red, blue, to_move), winner);
        winner
    }

    /// Checks the winner, the move and the carrier at once: the proof must hold as it stands.
    fn check(&mut self, board: &Board, to_move: Color, proof: &Proof, options: &SolverOptions) {
        let failure = || format!("{board:?}\n{to_move:?} to move, {proof:?}, {options:?}");
        assert!(proof.carrier.iter().all(|&cell| board.is_free(cell)), "{}", failure());
        let needs_move = proof.winner == to_move && board.winner().is_none();
        assert_eq!(proof.winning_move.is_some(), needs_move, "{}", failure());
        let outside = board.empty_cells().filter(|cell| !proof.carrier.contains(cell));
        let mut stones: Vec<_> = outside.map(|cell| (cell, !proof.winner)).collect();
        if let Some(cell) = proof.winning_move {
            assert!(proof.carrier.contains(&cell), "{}", failure());
            stones.push((cell, to_move));
        }
        assert_eq!(self.winner_with(&stones, !proof.winner), proof.winner, "{}", failure());
    }
}

/// All pruning rules, none, each one alone, and all but each one.
fn rule_sets() -> Vec<Rules> {
    let each = (0..Rules::COUNT).flat_map(|odd| [true, false].map(|on| (odd, on)));
    let sets = each.map(|(odd, on)| Rules::from_fn(|rule| (rule == odd) == on));
    // The network only orders moves, and would take most of the time.
    sets.map(|rules| Rules { guidance: false, ..rules }).collect()
}

fn check_against_brute_force(board: &Board, solvers: &mut [Solver]) {
    let mut truth = BruteForce::new(board);
    for to_move in Color::BOTH {
        for solver in &mut *solvers {
            let proof = solver.solve(board, to_move, &Limit::default()).expect("no limit");
            truth.check(board, to_move, &proof, &solver.options);
            match solver.analyse(board, to_move, &Limit::default()) {
                Analysis::Proven(proof) => truth.check(board, to_move, &proof, &solver.options),
                Analysis::Open(moves) => {
                    assert!(!moves.is_empty() && moves.iter().all(|&cell| board.is_free(cell)));
                    let mut wins =
                        |&cell| truth.winner_with(&[(cell, to_move)], !to_move) == to_move;
                    assert_eq!(moves.iter().any(&mut wins), proof.winner == to_move, "{board:?}");
                }
            }
        }
    }
}

fn solvers(rule_sets: Vec<Rules>) -> Vec<Solver> {
    rule_sets
        .into_iter()
        .map(|rules| Solver::new(SolverOptions { rules, ..Default::default() }))
        .collect()
}

fn size(columns: usize, rows: usize) -> Size {
    Size::new(columns, rows).unwrap()
}

fn board_after(size: Size, moves: &str) -> Board {
    let cells = moves.split_whitespace().map(|name| Cell::parse(name).unwrap());
    Board::with_stones(size, cells.zip(Color::BOTH.into_iter().cycle()))
}

/// A board with `empty` empty cells on which neither side can win with one stone.
fn tense_board(size: Size, empty: usize, rng: &mut Xoshiro256PlusPlus) -> Board {
    loop {
        let mut cells: Vec<Cell> = size.cells().collect();
        cells.shuffle(rng);
        let stones = cells.into_iter().skip(empty).zip(Color::BOTH.into_iter().cycle());
        let board = Board::with_stones(size, stones);
        let is_near_win = |color| board.winning_cell(color).is_some();
        if board.winner().is_none() && !Color::BOTH.into_iter().any(is_near_win) {
            return board;
        }
    }
}

fn every_board(size: Size) -> impl Iterator<Item = Board> {
    (0..3usize.pow(size.area() as u32)).map(move |code| {
        let stones = (0..).zip(size.cells()).filter_map(|(place, cell)| {
            Color::BOTH.get(code / 3usize.pow(place) % 3).map(|&color| (cell, color))
        });
        Board::with_stones(size, stones)
    })
}

#[test]
fn every_position_of_the_smallest_boards() {
    let mut solvers = solvers(rule_sets());
    for (columns, rows) in [(1, 1), (1, 2), (2, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
    {
        for board in every_board(size(columns, rows)) {
            check_against_brute_force(&board, &mut solvers);
        }
    }
}

#[test]
fn seeded_positions_with_each_rule_on_and_off() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut solvers = solvers(rule_sets());
    for _ in 0..200 {
        let size = size(rng.random_range(3..=6), rng.random_range(3..=6));
        let board = tense_board(size, rng.random_range(8..=11), &mut rng);
        check_against_brute_force(&board, &mut solvers);
    }
}

#[test]
fn seeded_open_positions_with_mixed_rules_threads_and_small_tables() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..60 {
        let size = size(rng.random_range(4..=5), rng.random_range(4..=5));
        let board = tense_board(size, rng.random_range(12..=14), &mut rng);
        let mask: u32 = rng.random::<u32>() | rng.random::<u32>();
        let rules = Rules::from_fn(|rule| mask >> rule & 1 == 1);
        let odd = SolverOptions { rules, threads: 3, table_bytes: 0, ..Default::default() };
        check_against_brute_force(&board, &mut [Solver::default(), Solver::new(odd)]);
    }
}

#[test]
fn seeded_symmetric_positions() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut solvers = solvers(rule_sets());
    for _ in 0..30 {
        let size = size(rng.random_range(4..=5), rng.random_range(3..=5));
        let mut board = Board::new(size);
        for color in Color::BOTH.into_iter().cycle() {
            let empty: Vec<Cell> = board.empty_cells().collect();
            if empty.len() <= 11 {
                break;
            }
            let cell = *empty.choose(&mut rng).unwrap();
            board.place(cell, color);
            if size.rotated(cell) != cell {
                board.place(size.rotated(cell), color);
            }
        }
        check_against_brute_force(&board, &mut solvers);
    }
}

#[test]
fn analysis_knows_templates_and_leaves_only_the_must_play_region() {
    let analyse = |side, moves, to_move| {
        Solver::default().analyse(&board_after(size(side, side), moves), to_move, &Limit::default())
    };
    // The centre of 5×5 has a third-row template to each edge.
    assert!(matches!(
        analyse(5, "c3", Color::Blue),
        Analysis::Proven(Proof { winner: Color::Red, .. })
    ));
    // Blue has stepped into the bridge from c2 to b4, so only its other cell is worth a thought.
    let Analysis::Proven(proof) = analyse(5, "c2 b3 b4", Color::Red) else { panic!("a plain win") };
    assert_eq!(proof.winning_move, Cell::parse("c3"));
    // On a board too large for one bitboard, a broken bridge leaves Blue only the chain's cells.
    let mut board = chain_of_bridges(40);
    board.place(Cell::new(20, 20), Color::Blue);
    let Analysis::Open(moves) = Solver::default().analyse(&board, Color::Blue, &Limit::default())
    else {
        panic!("an open position")
    };
    assert!(moves.contains(&Cell::new(19, 20)) && moves.len() < 60, "{moves:?}");
}

/// Beyond brute force, a proof is checked by solving its carrier again under other rules.
#[test]
fn larger_proofs_hold_under_other_rules() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let limit = Limit::default();
    for round in 0..300 {
        let size = size(rng.random_range(5..=8), rng.random_range(5..=8));
        let board = tense_board(size, rng.random_range(20..=30), &mut rng);
        let to_move = Color::BOTH[round % 2];
        // Without the network, the solver contracts every connection that it can.
        let rules = Rules { guidance: round % 4 < 2, ..SolverOptions::default().rules };
        let mut solver = Solver::new(SolverOptions { rules, ..Default::default() });
        let proof = solver.solve(&board, to_move, &limit).unwrap();
        let mut reduced = board.clone();
        for cell in board.empty_cells().filter(|cell| !proof.carrier.contains(cell)) {
            reduced.place(cell, !proof.winner);
        }
        if let Some(cell) = proof.winning_move {
            reduced.place(cell, to_move);
        }
        let rules =
            Rules { connections: true, shared_refutations: true, ..Rules::from_fn(|_| false) };
        let mut plain = Solver::new(SolverOptions { rules, ..Default::default() });
        let again = plain.solve(&reduced, !proof.winner, &limit).unwrap();
        assert_eq!(again.winner, proof.winner, "{board:?}\n{to_move:?} to move, {proof:?}");
    }
}

/// Blue's way to each edge needs a search of its own, and the right one is a long ladder.
#[test]
fn independent_fights_add_up_and_do_not_multiply() {
    let long_ladder = "g13 b11 d10 c12 e11 d13 f12 f11 e12 g11 i10 i11 h11 h12 g12 d9 e9 e8 f8 f7 \
        g7 g6 h6 h5 i5 i4 j4 j3 k3 l1 k2 k1 j2 j1 i2 i1 h2 h1 g2 g1 f2 f1 e2 e1 c2 d2";
    let board = board_after(size(13, 13), long_ladder);
    let solve = |rules| {
        let rules = Rules { guidance: false, ..rules };
        let options = SolverOptions { rules, max_nodes: Some(500), ..Default::default() };
        Solver::new(options).solve(&board, Color::Red, &Limit::default()).map(|proof| proof.winner)
    };
    let all = SolverOptions::default().rules;
    assert_eq!(solve(all), Some(Color::Blue));
    assert_eq!(solve(Rules { contractions: false, patterns: false, ..all }), None);
}

#[test]
fn the_winning_openings_of_five_by_five_with_one_and_several_threads() {
    let winning = "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5";
    for threads in [1, 4] {
        // Without connections the search is long enough for all threads to join in, and for
        // the smallest table to overflow.
        let rules = Rules { connections: threads == 1, ..SolverOptions::default().rules };
        let mut solver =
            Solver::new(SolverOptions { threads, rules, table_bytes: 0, max_nodes: None });
        for cell in size(5, 5).cells() {
            let board = Board::with_stones(size(5, 5), [(cell, Color::Red)]);
            let proof = solver.solve(&board, Color::Blue, &Limit::default()).unwrap();
            assert_eq!(proof.winner == Color::Red, winning.contains(&cell.to_string()), "{cell}");
        }
    }
}

#[test]
fn the_first_player_wins_squares_and_the_shorter_crossing_wins_rectangles() {
    let mut solver = Solver::default();
    for (columns, rows) in
        [(6, 6), (2, 2), (5, 4), (5, 5), (3, 4), (64, 1), (2, 64), (64, 3), (4, 4)]
    {
        for to_move in Color::BOTH {
            let size = size(columns, rows);
            let proof = solver.solve(&Board::new(size), to_move, &Limit::default()).unwrap();
            let wins = size.crossing(to_move) <= size.crossing(!to_move);
            assert_eq!(proof.winner == to_move, wins, "{size}");
        }
    }
}

/// Red stones a bridge apart, zigzagging from the second row to the last but one.
fn chain_of_bridges(side: usize) -> Board {
    let (mut column, mut row, mut stones) = (side / 2, 1, Vec::new());
    for (across, down) in [(-1, 2), (1, 1)].into_iter().cycle() {
        stones.push((Cell::new(column, row), Color::Red));
        if row + 2 >= side {
            break;
        }
        (column, row) = (column.strict_add_signed(across), row + down);
    }
    Board::with_stones(size(side, side), stones)
}

#[test]
fn a_chain_of_bridges_is_proven_and_finished_on_any_size() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut solver = Solver::new(SolverOptions { max_nodes: Some(50), ..Default::default() });
    let limit = Limit::default();
    for side in [7, 11, 13, 19, 20, 33, 64] {
        let mut board = chain_of_bridges(side);
        let bridges = board.stone_count() + 1;
        let analysis = solver.analyse(&board, Color::Blue, &limit);
        assert!(matches!(analysis, Analysis::Proven(Proof { winner: Color::Red, .. })), "{side}");
        let mut moves = 0;
        while board.winner().is_none() {
            let threat = solver.solve(&board, Color::Blue, &limit).unwrap();
            assert_eq!(threat.winner, Color::Red);
            board.place(*threat.carrier.choose(&mut rng).unwrap(), Color::Blue);
            let proof = solver.solve(&board, Color::Red, &limit).unwrap();
            board.place(proof.winning_move.unwrap(), Color::Red);
            moves += 1;
        }
        assert_eq!(board.winner(), Some(Color::Red));
        assert!(moves <= bridges, "{moves} moves for {bridges} bridges on {side}");
    }
}

#[test]
fn a_reached_limit_gives_unknown_on_every_size() {
    let stop = StopFlag::default();
    stop.raise();
    let limit = Limit::new(None, stop);
    let mut solver = Solver::default();
    for side in [8, 11, 13, 19, 20, 64] {
        let board = Board::new(size(side, side));
        assert_eq!(solver.solve(&board, Color::Red, &limit), None);
        assert!(matches!(solver.analyse(&board, Color::Red, &limit), Analysis::Open(_)));
    }
}

#[test]
fn a_node_bound_is_kept_and_repeatable() {
    for first in ["a2", "a3", "a4", "b1", "b2", "c1", "d1", "e1"] {
        let board = board_after(size(6, 6), first);
        let solve = |max_nodes| {
            let mut solver = Solver::new(SolverOptions { max_nodes, ..Default::default() });
            (solver.solve(&board, Color::Blue, &Limit::default()), solver.nodes())
        };
        let (proof, nodes) = solve(None);
        assert_eq!(solve(Some(nodes)), (proof, nodes), "{first}");
        assert_eq!(solve(Some(nodes - 1)), (None, nodes - 1), "{first}");
    }
}
