//! Links and move lists.

use hex_game::game::Color;
use hex_game::record::{LeftOut, NodeId, WriteError, to_hexworld, to_move_list};

use crate::{LINKS, MOVES, describe, game, games, summary};

#[test]
fn links_are_read_whole_and_open_where_they_say() {
    let [hexworld, trmph] = games(LINKS).try_into().unwrap();
    assert_eq!(summary(&hexworld), "7x5 red: b1 d2; blue: c3");
    assert_eq!(describe(&hexworld.position(hexworld.opening_node())), "7x5 red: b1; blue: c3");
    assert_eq!(hexworld.position(hexworld.end()).winner(), Some(Color::Red));
    assert_eq!(summary(&trmph), "7x7 red: b1 d2; blue: c3");
}

#[test]
fn links_are_read_as_people_pass_them_on() {
    for (link, expected) in [
        ("https://hexworld.org/board/#7x5c1,b1:s", "5x7 red:; blue: a2"),
        ("hexworld.org/board/#r12mnc1,c1", "11x11 red: c1; blue:"),
        ("https://hexworld.org/board/#9c1", "9x9 red:; blue:"),
        ("https://hexworld.org/board/#30,aa1ad30", "30x30 red: aa1; blue: ad30"),
        ("HTTPS://HEXWORLD.ORG/BOARD/#7X5C1,B1:PC3", "7x5 red: b1 c3; blue:"),
        ("See [it](https://hexworld.org/board/#5%2Cb1%3As), and reply.", "5x5 red:; blue: a2"),
        ("<https://hexworld.org/board/#5,b1c3>.", "5x5 red: b1; blue: c3"),
        ("http://trmph.com/hex/board#5,b1:sc3", "5x5 red: c3; blue: a2"),
        ("#5,b1c3 b", "5x5 red: b1; blue: c3"),
    ] {
        assert_eq!(summary(&game(link)), expected, "{link}");
    }
}

#[test]
fn move_lists_are_read_as_people_type_them() {
    assert_eq!(summary(&game(MOVES)), "9x9 red: c3 i9; blue: a2");
    for list in [
        "b1 swap-pieces c3 d4",
        "b1swapc3d4",
        "B1, SWAP, C3, D4.",
        "1.b1 2.swap 3.c3 4.d4",
        "1) b1\n\n2) swap pieces\n\n3) c3\n\n4) d4\n",
        "1. b1 swap 2. c3! d4? 1-0",
        "1. b1 1... swap 2. c3 2... d4",
        "[\"b1\", \"swap\", \"c3\", \"d4\"]",
        "move;color;cell\n1;Red;b1\n2;Blue;swap\n3;Red;c3\n4;Blue;d4",
        "R b1 B swap R c3 B d4",
        "play b b1\nplay w swap\nplay b c3\nplay w d4",
        "Round 2 (2024-03-01)\n=====\n2024-03-01\nMoves: b1 swap c3 d4\nRed wins later",
        "Ann tries the b1 opening again\nb1 swap # and then e5\nc3 {or e5} d4",
        "棋谱\nb1 swap c3 d4",
    ] {
        assert_eq!(summary(&game(list)), "11x11 red: c3; blue: a2 d4", "{list}");
    }
}

#[test]
fn a_list_takes_its_size_from_its_title_or_its_moves() {
    for (list, size) in [
        ("a1 m2", "13x13"),
        ("a1 b14", "14x14"),
        ("Size: 9\n1. a1", "9x9"),
        ("size 9 1. a1", "9x9"),
        ("boardsize 9 7\na1", "9x7"),
        ("Final (7 × 5)\na1", "7x5"),
        ("9,a1b2", "9x9"),
        ("a1 b2\n9x9", "9x9"),
    ] {
        assert_eq!(game(list).size().to_string(), size, "{list}");
    }
}

#[test]
fn numbering_from_one_again_starts_another_game() {
    let read: Vec<_> =
        games("First, 5x5\n1. a1 2. b2\nThe second, 7x7\n1. a1").iter().map(summary).collect();
    assert_eq!(read, ["5x5 red: a1; blue: b2", "7x7 red: a1; blue:"]);
}

#[test]
fn exports_hold_the_line_through_the_shown_node() {
    let game = game("(;SZ[11];B[b1](;W[a1])(;W[swap-pieces];B[c3]C[Hm];W[resign]))");
    let shown = game.nodes().nth(3).unwrap();
    let left_out = LeftOut { variations: true, comments: true, ..LeftOut::default() };
    let (link, list) = (to_hexworld(&game, shown).unwrap(), to_move_list(&game, shown).unwrap());
    assert_eq!(link.text, "https://hexworld.org/board/#11c1,b1:s,c3:rw");
    assert_eq!(list.text, "b1 swap-pieces c3 resign");
    assert_eq!((link.left_out, list.left_out), (left_out, left_out));
}

#[test]
fn exports_say_what_they_cannot_hold() {
    let list = |record| to_move_list(&game(record), NodeId::ROOT);
    let puzzle = list("(;SZ[5]AB[a1][b1]AW[c3]PL[B])").unwrap();
    assert_eq!(puzzle.text, "a1 c3 b1 pass");
    assert_eq!(puzzle.left_out, LeftOut { setup: true, size: true, ..LeftOut::default() });

    assert_eq!(list("(;B[a1];AE[a1])"), Err(WriteError::StoneRemoved));
    assert_eq!(list("(;B[a1];W[b1];B[swap-sides])"), Err(WriteError::MisplacedSwap));
    assert_eq!(list("(;)"), Err(WriteError::NoMoves));
    assert_eq!(to_hexworld(&game("(;SZ[31])"), NodeId::ROOT), Err(WriteError::TooLargeForHexWorld));
}
