//! The window's wording about the heat map, and about a move that the user has asked about.

use super::coach::{cells, prospect};
use super::game::color_name;
use super::{fill, gettext};
use crate::coach::analysis::HeatMap;
use crate::coach::{Chance, Choice};
use crate::game::{Cell, Color};

/// A chance as a cell has room for it.
pub fn badge(chance: Chance) -> String {
    match chance.proven {
        Some(wins) => if wins { "✓" } else { "✕" }.to_owned(),
        None => format!("{:.0}", 100.0 * chance.value()),
    }
}

/// The key to the map. It names the cells that stand out, for those who cannot see it.
pub fn heat_map(map: &HeatMap, mover: Color) -> String {
    const MOST_NAMED: usize = 8;
    let mut notable = map.moves.clone();
    notable.sort_by(|a, b| b.warmth.total_cmp(&a.warmth));
    let has_fair_moves = notable.iter().any(|heat| heat.is_fair);
    notable.retain(|heat| if has_fair_moves { heat.is_fair } else { heat.warmth > 0.8 });
    let named: Vec<Cell> = notable.iter().take(MOST_NAMED).map(|heat| heat.cell).collect();
    let key = match map.is_of_openings {
        true => gettext("Each number is {player}’s chance after that first move, if nobody swaps."),
        false => gettext("Each number is {player}’s chance after that move, by a short search."),
    };
    let list = match (has_fair_moves, named.is_empty()) {
        (_, true) => String::new(),
        (true, _) => gettext("The fair ones are outlined, such as {cells}."),
        (false, _) => gettext("The best are green, such as {cells}."),
    };
    let text = format!("{key} {list}");
    fill(text.trim_end(), &[("player", &color_name(mover)), ("cells", &cells(&named))])
}

pub fn answer(choice: &Choice, mover: Color) -> String {
    // Translators: {chance} is a percentage, or a word for a proven result.
    let message = gettext("{player} at {cell}: {chance}");
    let (player, chance) = (color_name(mover), prospect(choice.chance));
    fill(&message, &[("player", &player), ("cell", &choice.cell()), ("chance", &chance)])
}
