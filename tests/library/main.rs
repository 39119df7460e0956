//! The library: what goes in, what is found, and what survives.

mod commands;
mod keeping;
mod mishaps;
mod positions;

use std::fs;

use hex_game::engine::StopFlag;
use hex_game::game::{Color, Move, Size};
use hex_game::library::{Filter, GameId, Library, Order, ResultFilter};
use hex_game::record::{self, Game, NodeId};
use rand::prelude::*;
use tempfile::TempDir;

struct Fixture {
    library: Library,
    folder: TempDir,
}

impl Fixture {
    fn new() -> Fixture {
        let folder = tempfile::tempdir().unwrap();
        Fixture { library: Library::open(folder.path()).unwrap(), folder }
    }

    /// The games added, known and refused.
    fn import(&mut self, text: &str) -> [usize; 3] {
        let path = self.folder.path().join("games.txt");
        fs::write(&path, text).unwrap();
        let import = self.library.import(&[path], &StopFlag::default(), |_| ()).unwrap();
        [import.added, import.known, import.refused]
    }

    fn find(&mut self, filter: Filter) -> Vec<i64> {
        let found = self.library.search(&Filter { order: Order::Added, ..filter }).unwrap();
        found.ids.iter().map(|id| id.0).collect()
    }

    fn games(&mut self) -> Vec<Game> {
        let ids: Vec<_> = self.find(Filter::default()).into_iter().map(GameId).collect();
        self.library.page(&ids).unwrap().iter().map(|row| Game::clone(&row.document.game)).collect()
    }
}

fn game(text: &str) -> Game {
    record::read(text.as_bytes(), None).unwrap().remove(0)
}

/// With either kind of swap or none, a first player of its own, a result and ratings.
fn random_game(number: usize, size: Size, random: &mut StdRng) -> Game {
    let (mut game, mut end) = (Game::new(size), NodeId::ROOT);
    for turn in 0..random.random_range(1..size.area().min(12)) {
        let stone = Move::Place(game.position(end).board.empty_cells().choose(random).unwrap());
        let played =
            if turn == 1 { [stone, Move::SwapPieces, Move::SwapSides][number % 3] } else { stone };
        end = game.play(end, played).unwrap();
    }
    game.info.names.0 = [format!("Ann {number}"), "Bob".into()];
    game.info.ratings.0 = ["1500".into(), "1700".into()];
    game.info.result = ["B+", "W+"][number % 2].into();
    game
}

#[test]
fn each_filter_finds_its_games_and_words_stay_text() {
    let mut fixture = Fixture::new();
    fixture.import(
        "(;GM[11]SZ[5]PB[ZOË]PW[100%]DT[2024-03-31]EV[Cup]RE[B+];B[a1])
         (;GM[11]SZ[7]PB[a_b'); --]PW[Zoë]DT[2023.1.5]RE[B+];B[a1])
         (;GM[11]SZ[7]GN[Ladder]AB[a1]RE[B+];B[b1];W[c1])",
    );
    let all = Filter::default;
    let player = |name: &str| Filter { player: name.into(), ..all() };
    fixture.library.set_tag(&[GameId(2)], "% study", true).unwrap();
    let collection = fixture.library.collections().unwrap().remove(0);
    assert_eq!((collection.1, fixture.library.tags().unwrap()), (3, vec![("% study".into(), 1)]));
    for (filter, expected) in [
        (player("zoë"), &[1, 2][..]),
        (player("zoe"), &[1, 2]),
        (Filter { text: "STUDY".into(), ..all() }, &[2]),
        (player("%"), &[1]),
        (player("_"), &[2]),
        (player("'); --"), &[2]),
        (Filter { result: Some(ResultFilter::Won), ..player("zoë") }, &[1]),
        (Filter { result: Some(ResultFilter::Lost), ..player("zoë") }, &[2]),
        (Filter { result: Some(ResultFilter::WonBy(Color::Red)), ..all() }, &[1, 2]),
        (Filter { event: "cup".into(), ..all() }, &[1]),
        (Filter { text: "ladd".into(), ..all() }, &[3]),
        (Filter { size: Size::square(7).ok(), ..all() }, &[2, 3]),
        (Filter { since: "2023-02".into(), ..all() }, &[1]),
        (Filter { until: "2023".into(), ..all() }, &[2]),
        (Filter { tag: "% study".into(), ..all() }, &[2]),
        (Filter { collection: collection.0, ..player("z") }, &[1, 2]),
        (Filter { is_problem: Some(true), ..all() }, &[3]),
    ] {
        assert_eq!(fixture.find(filter.clone()), expected, "{filter:?}");
    }
    let problem = fixture.library.page(&[GameId(3)]).unwrap().remove(0);
    assert_eq!((problem.position.board.stone_count(), problem.document.shown), (1, NodeId::ROOT));
    assert_eq!(
        fixture.library.explore(&problem.position, "", Default::default()).unwrap().moves,
        []
    );
}

#[test]
fn my_play_follows_the_person_through_swaps_and_groups_their_mistakes() {
    let review = |verdict| {
        format!(
            r#"HXRV[{{"version":1,"verdict":"{verdict}","red":{{"estimate":0.5}},"lost":0.9,"best":"c3","reason":{{"dead_cell":"a1"}}}}]"#
        )
    };
    let mut fixture = Fixture::new();
    fixture.import(&format!(
        "(;GM[11]SZ[5]RU[No swap]PB[Ann]PW[Bob]RE[W+];B[a1]{0};W[b1]{0})
         (;GM[11]SZ[5]PB[Bob]PW[ann2]RE[W+];B[e5];W[swap-sides];W[b1])
         (;GM[11]SZ[7]PB[Anna]PW[Bob];B[a1])",
        review("blunder")
    ));
    let play =
        fixture.library.my_play(&["ANN".into(), "Ann2".into()], &StopFlag::default()).unwrap();
    let red = play.by_color[Color::Red];
    assert_eq!((red.games, red.wins, red.losses, play.by_size[0].1), (2, 1, 1, play.total));
    let openings: Vec<_> =
        play.by_opening.iter().map(|(it, _)| (it.cell.to_string(), it.is_own)).collect();
    assert_eq!(openings, [("a1".into(), true), ("a1".into(), false)]);
    assert_eq!(play.unreviewed, [GameId(2)]);
    let [(kind, positions)] = &play.mistakes[..] else { panic!("one kind") };
    assert_eq!((*kind, positions.len()), (hex_game::coach::MistakeKind::WastedMove, 1));
}
