//! Puts the driver's game on the board, with all that the coach draws over it.

use std::cell::RefCell;

use super::exercise::marks_of;
use super::input::Intent;
use super::view::{BoardView, Layer};
use crate::coach::Analysis;
use crate::controller::{Command, Controller};
use crate::game::{Position, Region};
use crate::render::{Look, Overlay, Scene, Suggestion};
use crate::text::study::badge;
use crate::text::{speech, window};
use crate::ui::driver::{Annotation, Driver, Topic};

impl BoardView {
    pub(in crate::ui) fn follow(&self, driver: &Driver) {
        let for_clicks = driver.clone();
        self.connect_chosen(move |cell, intent| {
            for_clicks.send(match intent {
                Intent::Play => Command::Click(cell),
                Intent::Ask => Command::AskAbout(cell),
            })
        });
        let for_drags = driver.clone();
        self.connect_sketched(move |from, to| for_drags.send(Command::Sketch(from, to)));

        let (settings, for_look) = (driver.settings().clone(), driver.clone());
        driver.watch(&[Topic::Game, Topic::Players], self, move |board, controller| {
            board.show_game(controller, settings.look());
        });
        driver.settings().on_look_change(self, move |board| {
            board.show_game(&for_look.controller(), for_look.settings().look());
        });

        let (settings, spoken) = (driver.settings().clone(), RefCell::new(None));
        driver.watch(&[Topic::Advice], self, move |board, controller| {
            board.show_advice(controller);
            let words = window::advice(controller, settings.upside_down());
            if spoken.replace(words.clone()) != words {
                words.into_iter().for_each(|words| board.say(words));
            }
        });
        driver.on_annotation(self, |board, annotation| match annotation {
            Annotation::Review(overlay) => board.set_overlay(Layer::Review, *overlay),
            Annotation::Preview(cell) => board.preview(cell),
            Annotation::Speech(words) => board.say(words),
        });
    }

    fn show_game(&self, controller: &Controller, look: Look) {
        self.show(scene(controller, look), controller.stone_in_hand(), speech::news(controller));
        self.show_selection(controller);
        self.set_overlay(
            Layer::Objection,
            controller.objection().map(Overlay::of_objection).unwrap_or_default(),
        );
        self.set_overlay(Layer::Exercise, controller.exercise().map(marks_of).unwrap_or_default());
    }

    fn show_selection(&self, controller: &Controller) {
        let region = controller.region().into_iter().flat_map(Region::cells);
        let outlined = controller.anchor().map_or_else(|| region.collect(), |anchor| vec![anchor]);
        self.set_overlay(Layer::Selection, Overlay { outlined, ..Overlay::default() });
    }

    fn show_advice(&self, controller: &Controller) {
        let mover = controller.on_board().to_move;
        let hint = controller.hint().map(|hint| {
            let line = hint.suggested.cell().map(|cell| vec![cell]);
            let suggestion = line.map(|line| Suggestion { mover, line, text: String::new() });
            let suggestions = suggestion.into_iter().collect();
            Overlay { suggestions, ..Overlay::of_reason(hint.reason.as_ref(), mover) }
        });
        let found = controller.analysis().map(|analysis| &analysis.found);
        let suggestions =
            found.map(|it| suggestions(it, controller.on_board())).unwrap_or_default();
        let connections = controller.connections().cloned().map(Overlay::of_survey);
        // The numbered stones of an answer would be lost among the analysis's figures, and the map of
        // first moves has the same ones, only without the swap.
        let line = controller.answer().map(|choice| (mover, choice.line.clone()));
        let suggestions =
            if line.is_some() || controller.heat_map().is_some_and(|map| map.is_of_openings) {
                Vec::new()
            } else {
                suggestions
            };
        self.set_overlay(Layer::Answer, Overlay { line, ..Overlay::default() });
        self.set_heat_map(controller.heat_map().cloned());
        self.set_overlay(Layer::Hint, hint.unwrap_or_default());
        self.set_overlay(Layer::Analysis, Overlay { suggestions, ..Overlay::default() });
        self.set_overlay(Layer::Connections, connections.unwrap_or_default());
    }
}

/// An exercise speaks of the top and the left, so it is never upside down.
pub fn scene(controller: &Controller, look: Look) -> Scene {
    match controller.exercise() {
        Some(exercise) => Scene::of_position(exercise.position()).with_look(look.right_way_up()),
        None => Scene::of_node(controller.hex(), controller.game(), controller.shown(), look),
    }
}

/// A swap that is best comes first, on the stone that it takes.
fn suggestions(analysis: &Analysis, position: &Position) -> Vec<Suggestion> {
    let stones =
        || position.size().cells().filter(|&cell| position.board.get(cell).is_some()).collect();
    let swap = analysis.swap.filter(|_| analysis.prefers_swap()).map(|chance| (stones(), chance));
    let choices = analysis.choices.iter().map(|choice| (choice.line.clone(), choice.chance));
    let suggest =
        |(line, chance)| Suggestion { mover: position.to_move, line, text: badge(chance) };
    swap.into_iter().chain(choices).map(suggest).collect()
}
