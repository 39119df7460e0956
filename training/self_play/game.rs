//! One game of the network against itself, which pauses whenever it needs an evaluation.

use std::cell::Cell as Slot;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use hex_game::engine::network::Evaluation;
use hex_game::engine::search::PatientSearcher;
use hex_game::game::{Board, Cell, Color, Move, Position, Size};
use rand::RngExt;

use crate::game_log::{CERTAIN, LoggedGame, Turn};
use crate::halving::{self, Decision};
use crate::{Outcome, openings};

/// The share of games that go on to the last stone, so that the network learns to finish.
const PLAYED_OUT: f64 = 0.15;
/// The others end once this many values in a row agree this surely on the winner.
const AGREEING_TURNS: usize = 4;
const SURE_VALUE: f32 = 0.93;

pub trait Evaluate: AsyncFn(&Board, Color) -> Evaluation {}

impl<E: AsyncFn(&Board, Color) -> Evaluation> Evaluate for E {}

pub enum Progress {
    Asks(Board, Color),
    Over(LoggedGame),
}

pub struct Game {
    moves: Pin<Box<dyn Future<Output = Outcome<LoggedGame>>>>,
    mailbox: Rc<Mailbox>,
}

#[derive(Default)]
struct Mailbox {
    question: Slot<Option<(Board, Color)>>,
    answer: Slot<Option<Evaluation>>,
}

impl Game {
    /// A young network gets small boards.
    pub fn new(samples_learned: u64) -> Game {
        let mailbox = Rc::new(Mailbox::default());
        let shared = mailbox.clone();
        let evaluate = async move |board: &Board, mover| {
            shared.question.set(Some((board.clone(), mover)));
            poll_fn(|_| shared.answer.take().map_or(Poll::Pending, Poll::Ready)).await
        };
        let size = openings::draw_size(samples_learned, &mut rand::rng());
        Game { moves: Box::pin(play(size, evaluate)), mailbox }
    }

    /// Plays on, once the last question is answered.
    pub fn advance(&mut self) -> Outcome<Progress> {
        match self.moves.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(game) => game.map(Progress::Over),
            Poll::Pending => {
                let (board, mover) = self.mailbox.question.take().ok_or("a game got no answer")?;
                Ok(Progress::Asks(board, mover))
            }
        }
    }

    pub fn answer(&mut self, evaluation: Evaluation) {
        self.mailbox.answer.set(Some(evaluation));
    }
}

async fn play(size: Size, evaluate: impl Evaluate) -> Outcome<LoggedGame> {
    let rng = &mut rand::rng();
    let index = |cell: Cell| size.index(cell) as u16;
    let opening = openings::draw_opening(size, &evaluate, rng).await;
    let mut position = Position::new(size);
    opening.iter().try_for_each(|&cell| position.play(Move::Place(cell)))?;

    let plays_out = rng.random_bool(PLAYED_OUT);
    let mut searcher = PatientSearcher::new(&position.board, position.to_move, evaluate).await;
    let mut turns = Vec::new();
    loop {
        let Decision { cell, value, surprise, policy } = halving::decide(&mut searcher, rng).await;
        position.play(Move::Place(cell))?;
        let chances =
            policy.iter().map(|&(cell, chance)| (index(cell), (chance * CERTAIN).round() as u16));
        let policy = chances.filter(|&(_, chance)| chance >= 3).collect();
        turns.push(Turn { cell: index(cell), value, surprise, policy });
        if position.winner().is_some() || (!plays_out && is_decided(&turns)) {
            let opening = opening.into_iter().map(index).collect();
            return Ok(LoggedGame { columns: size.columns(), rows: size.rows(), opening, turns });
        }
        searcher.look_at(&position.board, position.to_move).await;
    }
}

fn is_decided(turns: &[Turn]) -> bool {
    turns.last_chunk::<AGREEING_TURNS>().is_some_and(|last| {
        last.iter().all(|turn| turn.value.abs() > SURE_VALUE)
            && last.windows(2).all(|pair| pair[0].value * pair[1].value < 0.0)
    })
}
