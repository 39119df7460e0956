//! What the coach draws over the board.

mod drawing;
mod reasons;

use crate::coach::{Link, Links, Survey};
use crate::game::{Cell, Color};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub links: Vec<(Link, Color)>,
    /// Stones to ring: those that are safely joined to an edge, or that a reason names.
    pub anchored: Vec<Cell>,
    /// Cells that need attention.
    pub outlined: Vec<Cell>,
    /// A move to look at again.
    pub crossed: Option<Cell>,
    /// Moves to consider, the best first.
    pub suggestions: Vec<Suggestion>,
    /// Stones that are not on the board, in the order of play.
    pub line: Option<(Color, Vec<Cell>)>,
    /// Stones that might be played, without numbers. Those on cells that are taken are left out.
    pub stones: Vec<(Cell, Color)>,
    /// A way across the board for one side.
    pub route: Option<(Color, Vec<Cell>)>,
    /// From a stone to where it goes next.
    pub arrow: Option<[Cell; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub mover: Color,
    /// Its first cell is the move. All of it is shown while that cell is pointed at.
    pub line: Vec<Cell>,
    pub text: String,
}

impl Overlay {
    pub fn of_survey(Survey { links, must_play }: Survey) -> Overlay {
        let sides = links.0.iter();
        Overlay {
            links: sides
                .clone()
                .flat_map(|side| side.links.iter().map(|link| (link.clone(), side.color)))
                .collect(),
            anchored: sides.flat_map(Links::anchored_stones).collect(),
            outlined: must_play.unwrap_or_default(),
            ..Overlay::default()
        }
    }

    /// The suggestion that starts on a cell, if there is more to it.
    pub fn suggestion_at(&self, cell: Option<Cell>) -> Option<&Suggestion> {
        self.suggestions
            .iter()
            .find(|found| found.line.len() > 1 && found.line.first().copied() == cell)
    }
}
