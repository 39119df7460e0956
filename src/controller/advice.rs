//! The hint, the analysis and the connections: help with the position on the board.
//!
//! All help passes through here, so the controller alone knows that a game had some.

use std::sync::Arc;

use super::{Controller, Effect, Finding, Ticket, Work};
use crate::coach::{Analysis, Hint, Survey};
use crate::game::Position;
use crate::learn::Exercise;

/// The name of the user's engine, or `None` for the built-in one.
type Analyst = Option<Arc<str>>;

#[derive(Default)]
pub(super) struct Advice {
    pub is_analysing: bool,
    pub analyst: Analyst,
    pub shows_connections: bool,
    pub is_hidden: bool,
    hint: Option<Question<Position, Option<Hint>>>,
    analysis: Option<Question<(Position, Analyst), Analysing>>,
    connections: Option<Question<Position, Option<Survey>>>,
    /// Changes whenever any of the above does.
    revision: u64,
}

pub(super) struct Question<About, Answer> {
    pub about: About,
    pub ticket: Ticket,
    pub answer: Answer,
}

#[derive(Clone, Debug, Default)]
pub struct Analysing {
    pub found: Analysis,
    /// The last words of an engine that has not finished starting.
    pub starting: Option<String>,
}

impl Controller {
    pub fn hint(&self) -> Option<&Hint> {
        self.advice.hint.as_ref()?.answer.as_ref()
    }

    pub fn can_hint(&self) -> bool {
        self.exercise().map_or(self.may_consult(), Exercise::takes_moves)
            && self.on_board().winner().is_none()
    }

    pub fn is_analysing(&self) -> bool {
        self.advice.is_analysing
    }

    /// The user's engine that analyses, if any does.
    pub fn analyst(&self) -> Option<&Arc<str>> {
        self.advice.analyst.as_ref().filter(|name| self.programs.contains(name))
    }

    /// `None` unless the position on the board is being analysed.
    pub fn analysis(&self) -> Option<&Analysing> {
        self.advice.analysis.as_ref().map(|question| &question.answer)
    }

    pub fn shows_connections(&self) -> bool {
        self.advice.shows_connections
    }

    pub fn connections(&self) -> Option<&Survey> {
        self.advice.connections.as_ref()?.answer.as_ref()
    }

    /// Changes whenever a hint, an analysis or the connections do.
    pub fn advice_revision(&self) -> u64 {
        self.advice.revision
    }

    pub(super) fn ask_for_hint(&mut self) {
        if self.can_hint() {
            self.note_hint();
            let (position, asked) = (self.on_board().clone(), self.advice.hint.take());
            self.effects.extend(asked.map(|question| Effect::Cancel(question.ticket)));
            self.advice.hint = self.follow(None, Some(position), Work::Hint);
        }
    }

    /// Drops the advice about a position that has left the board, and asks about the new one.
    pub(super) fn settle_advice(&mut self) {
        if !self.may_consult() {
            (self.advice.is_analysing, self.advice.shows_connections) = (false, false);
        }
        let Advice { is_analysing, shows_connections, is_hidden, .. } = self.advice;
        if !is_analysing && !shows_connections && !self.advice.has_questions() {
            return;
        }
        let position = self.on_board().clone();
        let hint = self.advice.hint.take();
        let wanted = hint
            .as_ref()
            .map(|asked| asked.about.clone())
            .filter(|about| *about == position && self.can_hint());
        self.advice.hint = self.follow(hint, wanted, Work::Hint);

        let is_open = self.practice.is_none() && position.board.winner().is_none();
        let wanted = (is_analysing && is_open && !is_hidden)
            .then(|| (position.clone(), self.analyst().cloned()));
        let analysis = self.advice.analysis.take();
        self.advice.analysis =
            self.follow(analysis, wanted, |(position, analyst)| Work::Analysis(position, analyst));

        let (connections, wanted) = (self.advice.connections.take(), Some(position));
        self.advice.connections =
            self.follow(connections, wanted.filter(|_| shows_connections), Work::Connections);
    }

    pub(super) fn hear_advice(&mut self, ticket: Ticket, finding: Finding) {
        let advice = &mut self.advice;
        let is_help =
            match (finding, &mut advice.hint, &mut advice.analysis, &mut advice.connections) {
                (Finding::Hint(hint), Some(asked), ..) if asked.ticket == ticket => {
                    asked.answer = Some(hint);
                    true
                }
                (Finding::Connections(survey), .., Some(asked)) if asked.ticket == ticket => {
                    asked.answer = Some(survey);
                    // An empty board has no connections to give away.
                    asked.about.board.stone_count() > 0
                }
                (finding, _, Some(asked), _) if asked.ticket == ticket => {
                    match finding {
                        Finding::Analysis(found) => asked.answer.found = found,
                        Finding::Starting(words) => asked.answer.starting = Some(words),
                        Finding::Started => asked.answer.starting = None,
                        _ => advice.is_analysing = false,
                    }
                    !asked.answer.found.choices.is_empty()
                }
                _ => return,
            };
        advice.revision += 1;
        self.document.is_fair &= !is_help || self.practice.is_some();
    }

    /// Call it when the user is shown something new about the game's position.
    pub(super) fn note_advice(&mut self) {
        self.advice.revision += 1;
        self.document.is_fair = false;
    }

    /// Keeps a question that is still the one wanted, and else cancels it and asks anew.
    pub(super) fn follow<About: Clone + PartialEq, Answer: Default>(
        &mut self,
        asked: Option<Question<About, Answer>>,
        wanted: Option<About>,
        work: impl FnOnce(About) -> Work,
    ) -> Option<Question<About, Answer>> {
        if asked.as_ref().map(|question| &question.about) == wanted.as_ref() {
            return asked;
        }
        self.advice.revision += 1;
        self.effects.extend(asked.map(|question| Effect::Cancel(question.ticket)));
        wanted.map(|about| {
            let ticket = self.start_work(work(about.clone()));
            Question { about, ticket, answer: Answer::default() }
        })
    }
}

impl Advice {
    fn has_questions(&self) -> bool {
        self.hint.is_some() || self.analysis.is_some() || self.connections.is_some()
    }
}
