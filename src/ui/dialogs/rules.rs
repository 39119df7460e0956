//! The rules on one page, with pictures from the board's own renderer.

use std::rc::Rc;

use adw::prelude::*;

use crate::coach::Survey;
use crate::engine::Limit;
use crate::game::{Move, Position, Size};
use crate::text::gettext;
use crate::text::window::swap_rule_explained;
use crate::ui::board::{Overlay, Scene, diagram};
use crate::ui::template::Template;
use crate::ui::window::Window;

pub fn rules(window: &Rc<Window>) {
    let template = Template::load("rules");
    let (page, look) =
        (template.get::<gtk::Box>("sections"), window.look.get().without_text().right_way_up());
    let add_section = |title: String, text: String, pictures: &[(&str, bool)]| {
        let label = |text| gtk::Label::builder().label(text).wrap(true).xalign(0.0);
        page.append(&label(title).css_classes(["title-4"]).margin_top(12).build());
        page.append(&label(text).build());
        let row = gtk::Box::builder().homogeneous(true).spacing(12).margin_top(6).build();
        for &(moves, shows_links) in pictures {
            let position = position(5, moves);
            let survey = shows_links.then(|| Survey::of(&position, &Limit::default())).flatten();
            let overlay = survey
                .map(Overlay::of_survey)
                .map(|overlay| Overlay { links: overlay.links, ..Overlay::default() });
            let scene = Scene::of_position(&position).with_look(look);
            row.append(&diagram(
                if pictures.len() > 1 { 110 } else { 170 },
                overlay.unwrap_or_default(),
                move || scene.clone(),
            ));
        }
        page.append(&row);
    };
    add_section(
        gettext("Taking Turns"),
        gettext(
            "Red starts. On your turn, place one stone on any empty cell. Stones never move, and are never taken.",
        ),
        &[("c3 d2 b2", false)],
    );
    add_section(
        gettext("Winning"),
        gettext(
            "Red wins with a chain from the top edge to the bottom edge, Blue with one from left to right. The corner cells touch both edges. One player always wins.",
        ),
        &[("c3 c2 d2 b4 c4 b5 c5 e1 d1", false), ("c1 c3 c2 d2 a4 b3 e1 e2 b4 a3", false)],
    );
    add_section(
        gettext("Bridges"),
        gettext(
            "Two stones with two empty cells between them cannot be cut apart: if the opponent takes one cell, take the other. The same holds between a stone and its edge.",
        ),
        &[("d2 a2 c4 e4", true)],
    );
    add_section(
        gettext("Swap Rule"),
        swap_rule_explained(),
        &[("d2", false), ("d2 swap-pieces", false)],
    );

    let (dialog, window) = (template.present(&window.widget).downgrade(), window.clone());
    template.get::<gtk::Button>("learn").connect_clicked(move |_| {
        dialog.upgrade().iter().for_each(GtkWindowExt::close);
        let _ = window.widget.activate_action("win.first-lesson", None);
    });
}

/// The position of an illustration.
pub(super) fn position(side: usize, moves: &str) -> Position {
    let mut position = Position::new(Size::square(side).unwrap_or_default());
    for played in moves.split(' ').filter_map(Move::parse) {
        position.play(played).expect("the illustrations are legal");
    }
    position
}
