//! How one person has done, and where they go wrong.

use std::cmp::Reverse;

use super::entry::Kept;
use super::{GameId, Library, LibraryError, folded};
use crate::coach::MistakeKind;
use crate::coach::Report;
use crate::engine::StopFlag;
use crate::game::{Cell, Color, PerColor, Size};
use crate::learn::Task;
use crate::record::{Game, NodeId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Unfinished ones included.
    pub games: u32,
    pub wins: u32,
    pub losses: u32,
}

/// A first move, which stands for its half turn too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub size: Size,
    pub cell: Cell,
    /// Whether the person played it, as against faced it.
    pub is_own: bool,
}

/// The position before a mistake, for another try.
pub struct Practice {
    pub game: GameId,
    pub task: Task,
}

/// Each list of groups has the largest first. Games and positions are the latest first.
#[derive(Default)]
pub struct MyPlay {
    pub total: Score,
    pub by_size: Vec<(Size, Score)>,
    /// By the colour held after any swap.
    pub by_color: PerColor<Score>,
    pub by_opening: Vec<(Opening, Score)>,
    pub unreviewed: Vec<GameId>,
    pub mistakes: Vec<(MistakeKind, Vec<Practice>)>,
}

impl Library {
    /// Covers the games of these whole names, in any case, and those played here against a computer.
    pub fn my_play(&mut self, names: &[String], stop: &StopFlag) -> Result<MyPlay, LibraryError> {
        let names: Vec<String> =
            names.iter().map(|name| folded(name)).filter(|name| !name.is_empty()).collect();
        let mut play = MyPlay::default();
        self.read(|connection| {
            let places: Vec<String> = (1..=names.len()).map(|number| format!("?{number}")).collect();
            let mine = format!("(SELECT id FROM players WHERE name IN ({}))", places.join(", "));
            // A game against oneself is neither won nor lost.
            let mut query = connection.prepare(&format!(
                "SELECT id, CASE WHEN first IN {mine} THEN 0 WHEN second IN {mine} THEN 1 ELSE person END AS seat
                 FROM games WHERE +deleted IS NULL AND seat NOTNULL AND NOT is_problem
                 AND NOT (first IN {mine} AND second IN {mine}) ORDER BY touched DESC, id"
            ))?;
            let mut rows = query.query(rusqlite::params_from_iter(&names))?;
            while !stop.is_raised()
                && let Some(row) = rows.next()?
            {
                let seat = if row.get(1)? { Color::Blue } else { Color::Red };
                if let Some(kept) = Kept::load(connection, row.get(0)?)? {
                    play.add_result(&kept.document.game, seat);
                    play.add_review(GameId(kept.id), &kept.document.game, seat);
                }
            }
            Ok(())
        })?;
        play.by_size.sort_by_key(|(_, score)| Reverse(score.games));
        play.by_opening.sort_by_key(|(_, score)| Reverse(score.games));
        play.mistakes.sort_by_key(|(kind, positions)| {
            (*kind == MistakeKind::Other, Reverse(positions.len()))
        });
        Ok(play)
    }
}

impl MyPlay {
    fn add_result(&mut self, game: &Game, seat: Color) {
        let (size, won) = (game.size(), game.outcome().map(|outcome| outcome.winner == seat));
        let mut nodes = game.line_from(NodeId::ROOT).map(|id| game.node(id));
        let first = nodes.find(|node| node.played().is_some() || !node.setup().stones.is_empty());
        let opening = first.and_then(|node| node.played()).and_then(|(color, played)| {
            let cell = played.cell()?;
            Some(Opening { size, cell: cell.min(size.rotated(cell)), is_own: color == seat })
        });
        let color = game.seat(game.end(), seat);
        let scores = [&mut self.total, group(&mut self.by_size, size), &mut self.by_color[color]];
        for score in
            scores.into_iter().chain(opening.map(|opening| group(&mut self.by_opening, opening)))
        {
            score.games += 1;
            score.wins += u32::from(won == Some(true));
            score.losses += u32::from(won == Some(false));
        }
    }

    fn add_review(&mut self, id: GameId, game: &Game, seat: Color) {
        let report = Report::of(game, game.end());
        self.unreviewed.extend((!report.is_complete()).then_some(id));
        for entry in report.mistakes().filter(|entry| entry.seat == seat) {
            if let Some(task) = Task::of_mistake(game, entry) {
                group(&mut self.mistakes, MistakeKind::of(entry)).push(Practice { game: id, task });
            }
        }
    }
}

fn group<K: PartialEq, V: Default>(groups: &mut Vec<(K, V)>, key: K) -> &mut V {
    let at = groups.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
        groups.push((key, V::default()));
        groups.len() - 1
    });
    &mut groups[at].1
}
