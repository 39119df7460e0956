//! Two controllers, each with a real session, and a connection that delivers at once or not at all.

use std::mem;

use super::*;
use crate::friend::{Act, Clock, Event, Order, Output, PeerId, Role, Session, Stored, Terms, Way};

const PEER: PeerId = PeerId(0);

struct Side {
    table: Table,
    session: Session,
    sent: Vec<Vec<u8>>,
}

impl Side {
    fn new(stored: Stored) -> Side {
        let mut table = Table::new("5", HUMAN, HUMAN);
        table.send(Command::Meet(Box::new(stored.clone())));
        let mut side = Side { table, session: Session::new(stored), sent: Vec::new() };
        side.obey();
        side
    }

    fn obey(&mut self) {
        mem::take(&mut self.table.orders)
            .into_iter()
            .for_each(|order| self.hear(Event::Order(order)));
    }

    fn hear(&mut self, event: Event) {
        for output in self.session.handle(event, Duration::ZERO) {
            if let Output::Send(_, message) = output {
                self.sent.push(message.to_line());
            }
        }
        if let Some((ticket, _)) = self.table.job(|work| matches!(work, Work::Friend(_))) {
            self.table
                .send(Command::Report(ticket, Finding::Friend(Ok(self.session.standing().into()))));
        }
    }
}

/// The host is Red.
struct Pair([Side; 2]);

impl Pair {
    fn new(size: &str, change: impl FnOnce(&mut Terms)) -> Pair {
        let mut terms = Terms {
            size: size.parse().unwrap(),
            swap_rule: true,
            handicap: 0,
            clock: None,
            red: Role::Host,
        };
        change(&mut terms);
        let mut host = Side::new(Stored::hosting("Ann", terms, Way::Local));
        host.hear(Event::Listening { key: [0; 32], way: Way::Local, addresses: Vec::new() });
        let guest = Side::new(
            Stored::joining("Bob", &host.session.standing().invitation.unwrap()).unwrap(),
        );
        let mut pair = Pair([host, guest]);
        pair.connect();
        pair
    }

    fn connect(&mut self) {
        self.0[0].hear(Event::Opened(PEER, [1; 32]));
        self.0[1].hear(Event::Opened(PEER, [0; 32]));
        self.settle();
    }

    fn settle(&mut self) {
        for sender in [0, 1, 0, 1, 0, 1] {
            self.0[sender].obey();
            for line in mem::take(&mut self.0[sender].sent) {
                self.0[1 - sender].hear(Event::Line(PEER, line));
            }
        }
    }

    fn send(&mut self, side: usize, command: Command) {
        self.0[side].table.send(command);
        self.settle();
    }

    /// Both sides click each cell, and only the one to move is heard.
    fn click(&mut self, cells: &str) {
        for cell in cells.split(' ') {
            self.0.iter_mut().for_each(|side| side.table.click(cell));
            self.settle();
        }
    }

    fn controller(&self, side: usize) -> &Controller {
        &self.0[side].table.controller
    }

    fn lines(&self) -> [String; 2] {
        self.0.each_ref().map(|side| side.table.line())
    }
}

#[test]
fn people_keep_their_seats_through_a_swap_of_sides_and_change_them_for_the_rematch() {
    let mut pair = Pair::new("2x3", |_| ());
    pair.click("a1");
    pair.send(1, Command::Swap);
    assert_eq!([0, 1].map(|side| pair.controller(side).stone_in_hand()), [Some(Color::Blue), None]);
    pair.click("a2 b1 b2");
    assert_eq!(pair.lines(), ["a1 swap-sides a2 b1 b2"; 2]);
    assert_eq!(
        [0, 1].map(|side| pair.controller(side).finish().unwrap().has_person_won),
        [true, false]
    );
    assert_eq!(pair.0[1].table.remembered.last().unwrap().game.info.names.0, ["Ann", "Bob"]);
    assert!(pair.0[0].table.achieved.is_empty());

    pair.send(0, Command::Rematch);
    assert!(pair.controller(0).finish().is_some());
    pair.send(1, Command::Rematch);
    assert_eq!(pair.0[0].table.controls(), [Control::Friend, HUMAN]);
    assert_eq!((pair.lines(), pair.0[0].table.names()), (Default::default(), ["Bob", "Ann"]));
}

#[test]
fn a_handicap_is_played_as_at_one_computer() {
    let (mut pair, mut local) =
        (Pair::new("5", |terms| terms.handicap = 2), Table::new("5", HUMAN, HUMAN));
    local.start(|rules| rules.handicap = 2);
    pair.click("a1 a2 a3 b1");
    local.click("a1 a2 a3 b1");
    assert_eq!(pair.lines(), [local.line(), "a1 pass a2 pass a3 b1".into()]);
}

#[test]
fn looking_back_and_editing_change_nothing_and_undo_only_asks() {
    let mut pair = Pair::new("5", |_| ());
    pair.click("a1 b2 c3");
    pair.send(0, Command::Go(Direction::Back));
    for command in [
        Command::Delete,
        Command::SetUp(Some(Brush::Eraser)),
        Command::SetControl(Color::Blue, COMPUTER),
    ] {
        pair.send(0, command);
    }
    pair.click("d4");
    assert_eq!(pair.lines(), ["a1 b2", "a1 b2 c3 d4"]);

    pair.send(0, Command::ShowLive);
    pair.send(0, Command::Undo);
    pair.click("e5");
    assert_eq!(pair.lines(), ["a1 b2 c3 d4"; 2]);
    let answer = pair.controller(1).standing().unwrap().ledger.game().take_back_answer(true);
    pair.send(1, Command::Friend(Order::Act(answer)));
    assert_eq!(pair.0[0].table.main_line(), "a1 b2");
    pair.click("e5");
    assert_eq!([pair.0[0].table.main_line(), pair.0[1].table.line()], ["a1 b2 e5"; 2]);
}

#[test]
fn the_coach_waits_for_the_end_or_for_both_to_allow_it() {
    let mut pair = Pair::new("5", |_| ());
    pair.click("a1");
    let asks = [
        Command::Hint,
        Command::SetAnalysing(true),
        Command::SetConnections(true),
        Command::SetHeatMap(true),
        Command::Review(Effort::NORMAL),
        Command::AskAbout(Cell::new(2, 2)),
    ];
    let helping = |pair: &mut Pair| {
        asks.iter().for_each(|command| pair.send(0, command.clone()));
        pair.0[0].table.jobs.len() - 1
    };
    let allow = |on| Command::Friend(Order::Act(Act::AllowCoach(on)));
    pair.send(0, allow(true));
    assert_eq!(helping(&mut pair), 0);
    pair.send(1, allow(true));
    assert_eq!(helping(&mut pair), asks.len());
    pair.send(1, allow(false));
    assert_eq!(pair.0[0].table.jobs.len(), 1);
    pair.send(1, Command::Resign);
    assert!(pair.controller(0).may_consult());
}

#[test]
fn clocks_stop_without_a_connection_and_only_ones_own_can_end_the_game() {
    let mut pair = Pair::new("5", |terms| terms.clock = Some(Clock { base: 10_000, increment: 0 }));
    pair.click("a1");
    pair.0[0].table.wait(60);
    pair.0[1].table.wait(4);
    pair.click("b2");
    assert_eq!(pair.controller(0).time_left(Color::Blue), Some(Duration::from_secs(6)));

    pair.0.iter_mut().for_each(|side| side.hear(Event::Closed(PEER)));
    pair.0[0].table.wait(60);
    pair.connect();
    assert_eq!(pair.controller(0).time_left(Color::Red), Some(Duration::from_secs(10)));
    pair.send(0, Command::Elapse(Duration::from_secs(10)));
    assert_eq!(pair.controller(1).finish().map(|finish| finish.ending), Some(record::Ending::Time));
}

#[test]
fn a_stale_autosave_catches_up_and_reset_leaves_the_game_to_the_library() {
    let mut pair = Pair::new("5", |_| ());
    pair.click("a1");
    let stale = pair.0[1].table.restarted(ENGLISH);
    pair.click("b2 c3");
    pair.0[1].table = stale;
    pair.send(1, Command::SetHidden(false));
    assert!(pair.0[1].table.orders.is_empty());
    pair.0[1].hear(Event::Beat);
    assert_eq!(pair.lines(), ["a1 b2 c3"; 2]);

    pair.send(1, Command::Reset);
    let table = &pair.0[1].table;
    assert_eq!(
        (table.controls(), table.names(), table.jobs.len()),
        ([HUMAN, HUMAN], ["", "Bob"], 0)
    );
    assert!(table.remembered.last().unwrap().friend.is_some());
}

#[test]
fn an_invitation_that_nobody_took_up_leaves_no_game_in_the_library() {
    let terms = Pair::new("5", |_| ()).0[0].session.stored().ledger().game().terms;
    for (way, kept) in [(Way::Local, 0), (Way::Links, 1)] {
        let mut host = Side::new(Stored::hosting("Ann", terms, way));
        host.table.send(Command::Reset);
        assert_eq!(host.table.remembered.len(), kept);
    }
}
