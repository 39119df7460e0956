//! Hints, analysis and connections.

use super::coaching::achievements_with;
use super::*;
use crate::coach::{self, Analysis, Chance, Choice, Survey};
use crate::engine::Limit;

/// Answers the one running job of the coach's.
fn advise(table: &mut Table) {
    let is_advice =
        |work: &Work| matches!(work, Work::Hint(_) | Work::Analysis(..) | Work::Connections(_));
    let (ticket, work) = table.job(is_advice).unwrap();
    let finding = match work {
        Work::Hint(position) => Finding::Hint(coach::hint(position, &Limit::default()).unwrap()),
        Work::Connections(position) => {
            Finding::Connections(Survey::of(position, &Limit::default()).unwrap())
        }
        _ => {
            let choice =
                Choice { line: vec![Cell::new(4, 4)], chance: Chance::certain(true), visits: 1 };
            Finding::Analysis(Analysis { choices: vec![choice], swap: None })
        }
    };
    table.send(Command::Report(ticket, finding));
}

#[test]
fn any_help_that_is_shown_voids_the_rating() {
    for command in [Command::Hint, Command::SetAnalysing(true), Command::SetConnections(true)] {
        let achievements = achievements_with(|table| {
            table.send(command.clone());
            advise(table);
        });
        assert_eq!(achievements, [], "{command:?}");
    }
}

#[test]
fn a_hint_in_an_exercise_is_no_help_in_the_game() {
    let achievements = achievements_with(|table| {
        table.send(Command::Practise(crate::learn::lessons::task(0, 0).map(Box::new)));
        table.send(Command::Hint);
        advise(table);
        assert!(table.controller.hint().is_some());
        table.send(Command::Practise(None));
    });
    assert_eq!(achievements.len(), 1);
}

#[test]
fn advice_ends_with_its_position_and_analysis_follows_the_next() {
    let mut table = Table::new("5", HUMAN, HUMAN);
    table.send(Command::Hint);
    advise(&mut table);
    table.click("a1");
    assert!(table.controller.hint().is_none() && table.jobs.is_empty());

    table.send(Command::SetAnalysing(true));
    advise(&mut table);
    table.click("b1");
    assert!(table.controller.analysis().unwrap().found.choices.is_empty());
    assert!(
        table
            .job(|work| matches!(work, Work::Analysis(position, None) if position.turns == 2))
            .is_some()
    );
    table.send(Command::SetHidden(true));
    assert!(table.jobs.is_empty() && table.controller.is_analysing());
}
