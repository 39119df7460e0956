use std::time::Duration;

use super::*;
use crate::record::{self, Ending, to_sgf};

fn timed(blue: Control, base: u64, increment: u64) -> Table {
    let mut table = Table::new("5", HUMAN, blue);
    let [base, increment] = [base, increment].map(Duration::from_secs);
    let time_control = Some(TimeControl { base, increment });
    table.send(Command::NewGame(Terms {
        time_control,
        swap_rule: true,
        ..table.controller.terms()
    }));
    table
}

impl Table {
    fn wait(&mut self, seconds: u64) {
        self.send(Command::Elapse(Duration::from_secs(seconds)));
    }

    fn clocks(&self) -> [u64; 2] {
        Color::BOTH.map(|color| self.controller.time_left(color).unwrap().as_secs())
    }
}

#[test]
fn clocks_run_from_the_first_move_and_stop_on_pause() {
    let mut table = timed(HUMAN, 60, 2);
    table.wait(30);
    table.click("a1");
    table.wait(10);
    assert_eq!(table.clocks(), [62, 50]);
    table.send(Command::PlayOrPause);
    table.wait(100);
    assert_eq!(table.clocks(), [62, 50]);
    table.click("b1");
    table.wait(5);
    assert_eq!(table.clocks(), [57, 52]);
}

#[test]
fn stepping_back_shows_the_clocks_of_the_time_also_after_saving() {
    let mut table = timed(HUMAN, 60, 0);
    for (cell, seconds) in [("a1", 7), ("b1", 20), ("c1", 1)] {
        table.click(cell);
        table.wait(seconds);
    }
    let saved = record::read(to_sgf(table.controller.game()).as_bytes(), None).unwrap().remove(0);
    for _ in 0..2 {
        table.send(Command::Go(Direction::Back));
        table.wait(100);
        assert_eq!(table.clocks(), [60, 53]);
        table.send(Command::Open(saved.clone()));
        assert_eq!(table.clocks(), [40, 53]);
    }
}

#[test]
fn a_loss_on_time_is_a_result_that_survives_the_file() {
    let mut table = timed(HUMAN, 10, 0);
    table.click("a1");
    table.wait(11);
    table.click("b2");
    assert_eq!(
        (table.controller.activity(), table.line()),
        (Activity::Won(Color::Red), "a1 forfeit".into())
    );
    let (game, sgf) = (table.controller.game(), to_sgf(table.controller.game()));
    assert_eq!(game.outcome().unwrap().ending, Ending::Time);
    assert!(sgf.contains("TM[10]RE[B+Time]") && !sgf.contains("forfeit"), "{sgf}");
    assert_eq!(record::read(sgf.as_bytes(), None).unwrap(), [Game::clone(game)]);
    table.send(Command::Reset);
    assert_eq!(table.clocks(), [10, 10]);
}

#[test]
fn a_clock_follows_its_person_through_a_swap_of_sides() {
    let mut table = timed(HUMAN, 60, 0);
    table.send(Command::Resize("4x5".parse().unwrap()));
    table.click("a1");
    table.wait(15);
    table.send(Command::Swap);
    table.wait(1);
    assert_eq!(table.clocks(), [45, 59]);
}

#[test]
fn a_computer_gets_a_share_of_its_clock_and_does_not_pay_for_the_pace() {
    let mut table = timed(COMPUTER, 16, 0);
    table.click("a1");
    assert_eq!(table.thought.as_ref().unwrap().time, Some(Duration::from_secs(2)));
    table.wait(1);
    table.send(Command::Answer(table.ticket(), Move::parse("c3").unwrap()));
    table.wait(100);
    table.send(Command::PaceElapsed(table.ticket()));
    assert_eq!(table.clocks(), [16, 15]);
}
