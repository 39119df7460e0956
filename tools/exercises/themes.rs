//! The facts about a puzzle's solution that are its themes.

use hex_game::coach::{End, Links};
use hex_game::game::{Board, Cell, Color, NEIGHBOUR_STEPS, Size};
use hex_game::learn::Theme;
use hex_game::learn::puzzles::Puzzle;
use hex_game::learn::templates::Template;

use crate::solution::{Analyst, bridged_cells};

pub fn of(puzzle: &Puzzle, templates: &[Template], analyst: &mut Analyst) -> Vec<Theme> {
    let (board, key) = (puzzle.board(), puzzle.line[0]);
    let [touches_red, touches_blue] = Color::BOTH
        .map(|color| board.size().neighbours(key).any(|it| board.get(it) == Some(color)));
    let on_template = |row| defends_template(puzzle, row, templates);
    let holds = |theme: &Theme| match theme {
        Theme::Bridge => keeps_bridge(puzzle, |end| matches!(end, End::Stone(_))),
        Theme::SecondRow => {
            keeps_bridge(puzzle, |end| !matches!(end, End::Stone(_)))
                && [1, puzzle.side - 2].contains(&key.row())
        }
        Theme::Block if !touches_blue => false,
        Theme::Block => {
            lengthens_blues_way(&board, key, analyst)
                || !touches_red && would_win_for_blue(&board, key, analyst)
        }
        Theme::DistantBlock => !touches_blue && is_blues_next_bridge(&board, key, analyst),
        Theme::ThirdRow => on_template(3),
        Theme::FourthRow => on_template(4),
        Theme::Ladder => has_ladder(puzzle),
        Theme::LadderEscape => places_escape(puzzle),
        Theme::DoubleThreat => makes_two_threats(&board, key),
        Theme::Corner => is_in_corner(board.size(), key),
        Theme::Intrusion => bridged_cells(&board, Color::Blue).contains(&key),
        Theme::QuietMove => !touches_red && !touches_blue,
        Theme::SolidMove => touches_red && !keeps_bridge(puzzle, |_| true),
        Theme::LongLine => puzzle.line.len() >= 9,
    };
    Theme::ALL.into_iter().filter(holds).collect()
}

/// Whether the first move makes a bridge, to an end of the wanted kind, that lasts through the line.
fn keeps_bridge(puzzle: &Puzzle, is_wanted: impl Fn(End) -> bool) -> bool {
    let (key, end) = (puzzle.line[0], puzzle.board_after(puzzle.line.len()));
    let links =
        Links::bridges(&puzzle.board_after(1), Color::Red).into_iter().flat_map(|it| it.links);
    let mut bridges = links.filter(|link| link.carrier[0].distance(link.carrier[1]) == 1);
    bridges.any(|link| {
        [link.ends, [link.ends[1], link.ends[0]]]
            .iter()
            .any(|&[one, other]| one == End::Stone(key) && is_wanted(other))
            && link.carrier.iter().all(|&cell| cell.distance(key) == 1 && end.is_free(cell))
    })
}

fn lengthens_blues_way(board: &Board, key: Cell, analyst: &mut Analyst) -> bool {
    let mut needed = |board: &Board| {
        analyst.evaluator.evaluate(board, Color::Blue, false).stones_needed[Color::Blue]
    };
    needed(&board.with(key, Color::Red)) > needed(board)
}

/// Whether a blue stone on the cell would have a bridge to another one, and would win.
fn is_blues_next_bridge(board: &Board, key: Cell, analyst: &mut Analyst) -> bool {
    let is_bridged = |stone: Cell| {
        let between = board.size().neighbours(key).filter(|next| next.distance(stone) == 1);
        between.filter(|&next| board.is_free(next)).count() == 2
    };
    board.stones().any(|(stone, color)| color == Color::Blue && is_bridged(stone))
        && would_win_for_blue(board, key, analyst)
}

fn would_win_for_blue(board: &Board, cell: Cell, analyst: &mut Analyst) -> bool {
    let proof = analyst.solve(&board.with(cell, Color::Blue), Color::Red);
    proof.is_some_and(|proof| proof.winner == Color::Blue)
}

/// Whether one of Red's moves stands on a template of this row, into which Blue steps later on.
fn defends_template(puzzle: &Puzzle, row: usize, templates: &[Template]) -> bool {
    let templates = templates.iter().filter(|template| template.row == row);
    let shapes: Vec<Board> = templates.map(|template| template.board.board()).collect();
    (0..puzzle.line.len()).step_by(2).any(|turn| {
        let views = toward_each_edge(&puzzle.board_after(turn + 1), &puzzle.line[turn..]);
        views.iter().filter(|(_, line)| puzzle.side - line[0].row() == row).any(|(board, line)| {
            let mut carriers = shapes.iter().flat_map(|shape| placements(shape, board, line[0]));
            carriers.any(|carrier| line.iter().skip(1).step_by(2).any(|it| carrier.contains(it)))
        })
    })
}

/// The carrier of each way in which a template fits the board, with one of its stones on `stone`.
fn placements(shape: &Board, board: &Board, stone: Cell) -> Vec<Vec<Cell>> {
    let own = shape.stones().filter(|(cell, color)| *color == Color::Red && cell.row() == 1);
    let own: Vec<Cell> = own.map(|(cell, _)| cell).collect();
    let place = |(anchor, is_mirrored): (Cell, bool)| {
        let holding = |owner: Option<Color>, cell: Cell| {
            let down = cell.row() as isize - anchor.row() as isize;
            let across = cell.column() as isize - anchor.column() as isize;
            let step = (if is_mirrored { -across - down } else { across }, down);
            board.size().step(stone, step).filter(|&placed| board.get(placed) == owner)
        };
        own.iter().try_for_each(|&cell| holding(Some(Color::Red), cell).map(drop))?;
        shape.empty_cells().map(|cell| holding(None, cell)).collect()
    };
    own.iter().flat_map(|&anchor| [(anchor, false), (anchor, true)]).filter_map(place).collect()
}

/// Whether one side pushes twice along the second, third or fourth row from its own edge, and the
/// other blocks each time.
fn has_ladder(puzzle: &Puzzle) -> bool {
    let board = puzzle.board();
    let transposed: Vec<Cell> = puzzle.line[1..].iter().map(|cell| cell.transposed()).collect();
    let views = [toward_each_edge(&board, &puzzle.line), toward_each_edge(&board, &transposed)];
    let is_ladder = |moves: &[Cell]| {
        let [push, block, next_push, next_block] = *moves else { return false };
        let is_blocked =
            |push: Cell, block: Cell| push.distance(block) == 1 && block.row() > push.row();
        (2..=4).contains(&(puzzle.side - push.row()))
            && push.row() == next_push.row()
            && push.distance(next_push) == 1
            && is_blocked(push, block)
            && is_blocked(next_push, next_block)
    };
    views.iter().flatten().any(|(_, line)| line.windows(4).step_by(2).any(is_ladder))
}

/// Whether the first move lands ahead of a ladder of Red's, on its row or the next one up, and
/// leaves the cells between them empty.
fn places_escape(puzzle: &Puzzle) -> bool {
    toward_each_edge(&puzzle.board(), &puzzle.line).iter().any(|(board, line)| {
        let (size, key) = (board.size(), line[0]);
        let below =
            |cell| [NEIGHBOUR_STEPS[1], NEIGHBOUR_STEPS[2]].map(|step| size.step(cell, step));
        let is_head = |&(cell, color): &(Cell, Color)| {
            color == Color::Red
                && (2..=3).contains(&(size.rows() - cell.row()))
                && below(cell).iter().flatten().all(|&it| board.get(it) == Some(Color::Blue))
        };
        board.stones().filter(is_head).any(|(head, _)| {
            let columns = head.column().min(key.column()) + 1..head.column().max(key.column());
            let mut between = columns.map(|column| Cell::new(column, head.row()));
            (key.row()..=key.row() + 1).contains(&head.row())
                && head.distance(key) >= 2
                && between.len() > 0
                && below(key).iter().all(|it| it.is_some_and(|it| board.is_free(it)))
                && between.all(|cell| board.is_free(cell))
        })
    })
}

/// Whether the first move leaves Red two ways to finish that share no cell. A way is one more stone
/// after which bridges are enough, with the cells of that stone's bridges.
fn makes_two_threats(board: &Board, key: Cell) -> bool {
    let after = board.with(key, Color::Red);
    if Links::are_bridges_enough(&after, Color::Red) {
        return false;
    }
    let bridged = bridged_cells(&after, Color::Red);
    let threat = |cell: Cell| {
        let threatened = after.with(cell, Color::Red);
        let new =
            bridged_cells(&threatened, Color::Red).into_iter().filter(|it| !bridged.contains(it));
        Links::are_bridges_enough(&threatened, Color::Red).then(|| new.chain([cell]).collect())
    };
    let threats: Vec<Vec<Cell>> = after.empty_cells().filter_map(threat).collect();
    let are_apart = |one: &[Cell], other: &[Cell]| one.iter().all(|cell| !other.contains(cell));
    threats.iter().any(|one| threats.iter().any(|other| are_apart(one, other)))
}

/// Whether a cell lies within three lines of two edges, on a board on which that is not nearly everywhere.
fn is_in_corner(size: Size, cell: Cell) -> bool {
    let is_near_an_edge = |line: usize| line < 3 || line + 3 >= size.rows();
    size.rows() >= 8 && is_near_an_edge(cell.row()) && is_near_an_edge(cell.column())
}

/// A board and some moves, as they are and turned by half, so that each of Red's edges is once the bottom.
fn toward_each_edge(board: &Board, line: &[Cell]) -> [(Board, Vec<Cell>); 2] {
    let size = board.size();
    let turned =
        Board::with_stones(size, board.stones().map(|(cell, color)| (size.rotated(cell), color)));
    [
        (board.clone(), line.to_vec()),
        (turned, line.iter().map(|&cell| size.rotated(cell)).collect()),
    ]
}
