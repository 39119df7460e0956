//! Lessons, puzzles and second tries, which take the board while the game waits.

use super::{Command, Controller, Effect, Finding, Ticket, Work};
use crate::coach::Hint;
use crate::document::Purpose;
use crate::game::Move;
use crate::learn::{Day, Exercise, Next, Progress, Source, Task, path, selection};

pub(super) struct Practice {
    exercise: Exercise,
    /// Of the attempt that is being ruled on.
    pub ticket: Option<Ticket>,
}

impl From<Next> for Command {
    fn from(next: Next) -> Command {
        match next {
            Next::Exercise(task) => Command::Practise(Some(task)),
            Next::Game(game) => Command::Challenge(game.challenge()),
        }
    }
}

impl Controller {
    pub fn exercise(&self) -> Option<&Exercise> {
        self.practice.as_ref().map(|practice| &practice.exercise)
    }

    /// The exercise after or before the one on the board, in its lesson, drill or review.
    pub fn neighbouring_task(&self, forward: bool) -> Option<Task> {
        let shifted = |index: usize| index.checked_add_signed(if forward { 1 } else { -1 });
        let task = &self.exercise()?.task;
        match task.source {
            Source::Template(_) | Source::PastMistake => {
                self.drill.get(shifted(task.place?.0)?).cloned()
            }
            Source::Mistake(_) => self.second_try(shifted(self.place_among_mistakes()?.0)?),
            _ => selection::beside(task, forward),
        }
    }

    /// What follows the exercise on the board, or else the path's game that has just ended.
    pub fn what_follows(&self, progress: &Progress) -> Option<Next> {
        let Some(exercise) = self.exercise() else {
            let step = path::step_from(self.finished_step(progress)?, progress)?;
            return selection::start_of(step, progress);
        };
        self.neighbouring_task(true)
            .map(Next::from)
            .or_else(|| selection::after(exercise, progress))
    }

    pub fn today(&self) -> Day {
        Day::parse(&(self.wording.today)()).unwrap_or_default()
    }

    /// The exercise for one of [`Controller::own_mistakes`].
    pub fn second_try(&self, index: usize) -> Option<Task> {
        Task::of_mistake(self.game(), self.own_mistakes(&self.report()).get(index)?)
    }

    /// The exercise for the mistake that is shown, or else for the first.
    pub fn mistake_to_retry(&self) -> Option<Task> {
        let shown = self.own_mistakes(&self.report()).iter().position(|it| it.node == self.shown());
        self.second_try(shown.unwrap_or(0))
    }

    /// In a second try, the index of its mistake and the number of mistakes.
    pub fn place_among_mistakes(&self) -> Option<(usize, usize)> {
        let Source::Mistake(node) = self.exercise()?.task.source else { return None };
        let report = self.report();
        let mistakes = self.own_mistakes(&report);
        Some((mistakes.iter().position(|entry| entry.node == node)?, mistakes.len()))
    }

    /// Whether the board shows the start of the record's problem.
    pub fn poses_problem(&self) -> bool {
        self.document.purpose == Purpose::Study
            && self.practice.is_none()
            && self.game().problem_start() == Some(self.shown())
    }

    pub(super) fn start_drill(&mut self, mut tasks: Vec<Task>) {
        let total = tasks.len();
        for (index, task) in tasks.iter_mut().enumerate() {
            task.place = Some((index, total));
            if let Source::Mistake(_) = task.source {
                task.source = Source::PastMistake;
            }
        }
        self.practise(tasks.first().cloned());
        self.drill = tasks;
    }

    pub(super) fn practise(&mut self, task: Option<Task>) {
        let ruling = self.practice.take().and_then(|practice| practice.ticket);
        self.effects.extend(ruling.map(Effect::Cancel));
        if let Some(task) = task {
            if let Source::Mistake(node) = task.source {
                self.look_at(node);
            }
            self.brush = None;
            self.set_tool(None);
            self.practice = Some(Practice { exercise: Exercise::new(task), ticket: None });
        }
    }

    /// Returns whether the exercise has used the command up. A command that is about the game
    /// ends the exercise.
    pub(super) fn apply_to_exercise(&mut self, command: &Command) -> bool {
        let Some(exercise) = self.exercise() else { return false };
        match *command {
            Command::Click(cell) => self.attempt(Move::Place(cell)),
            Command::Swap => self.attempt(Move::swap_for(exercise.position().size())),
            Command::Reset | Command::Undo => {
                let exercise = exercise.restarted();
                self.practise(None);
                self.practice = Some(Practice { exercise, ticket: None });
            }
            // The coach's own choice may ignore a lesson's instruction, or miss a deep solution.
            Command::Report(ticket, Finding::Hint(ref hint)) => {
                let expected = exercise.expected_moves();
                let Some(&suggested) =
                    expected.first().filter(|_| !expected.contains(&hint.suggested))
                else {
                    return false;
                };
                let hint = Hint { suggested, reason: None, is_lost: false };
                self.hear_advice(ticket, Finding::Hint(hint));
            }
            Command::Redo | Command::Sketch(..) | Command::ConsultLibrary => {}
            Command::PlayOrPause => {
                self.practise(None);
                return self.is_running();
            }
            Command::Rematch
            | Command::NextLevel
            | Command::NewGame(..)
            | Command::Challenge(_)
            | Command::Open(_)
            | Command::Show(_)
            | Command::Go(_)
            | Command::ShowLive
            | Command::Promote
            | Command::Delete
            | Command::SetUp(_)
            | Command::SetTool(Some(_))
            | Command::Review(_) => {
                self.practise(None);
                return false;
            }
            _ => return false,
        }
        true
    }

    pub(super) fn note_hint(&mut self) {
        self.update_exercise(Exercise::take_hint);
    }

    fn attempt(&mut self, played: Move) {
        let Some(mut practice) = self.practice.take() else { return };
        if let Some(attempt) = practice.exercise.attempt(played) {
            practice.ticket = Some(self.start_work(Work::Ruling(Box::new(attempt))));
        }
        self.practice = Some(practice);
    }

    /// An exercise ends if the coach cannot rule on it, as when the network is damaged.
    pub(super) fn hear_ruling(&mut self, finding: Finding) {
        let (Some(practice), Finding::Ruling(ruling)) = (&mut self.practice, finding) else {
            return self.practise(None);
        };
        self.effects.extend(practice.ticket.take().map(Effect::Cancel));
        self.update_exercise(|exercise| exercise.accept(ruling));
    }

    /// Changes the exercise, and stores how it has gone if that changes too.
    fn update_exercise(&mut self, change: impl FnOnce(&mut Exercise)) {
        let today = self.today();
        let Some(Practice { exercise, .. }) = &mut self.practice else { return };
        let before = exercise.outcome();
        change(exercise);
        let achievement = exercise.achievement(today).filter(|_| exercise.outcome() != before);
        self.effects.extend(achievement.map(Effect::Achieve));
    }
}
