//! Today's practice: the learner's own mistakes and the edge templates, by spaced repetition.

use std::collections::HashSet;

use super::{Day, Progress, Task, selection, templates};

/// So much is done in a few minutes, even after a long break.
const MOST_REPETITIONS: usize = 10;
const MOST_NEW_CARDS: usize = 5;
/// This leaves room for templates, however many mistakes are waiting.
const MOST_NEW_MISTAKES: usize = 3;

/// The lesson that teaches the templates of each row, from the second.
const TEMPLATE_LESSONS: [&str; 4] = ["row-two", "row-three", "row-four", "row-five"];

/// What is left to practise today: the cards that are due, the longest unseen first, and then new
/// ones. `mistakes` come in the order in which they should be taken up.
pub fn due(progress: &Progress, mistakes: &[Task], today: Day) -> Vec<Task> {
    let defences = (0..templates::all().len()).flat_map(|index| {
        let is_taught = is_taught(templates::all()[index].row, progress);
        templates::tasks(index).map(move |task| (task, is_taught))
    });
    let (mut seen, mut repetitions, mut new) = (HashSet::new(), Vec::new(), Vec::new());
    for (task, is_taught) in mistakes.iter().map(|task| (task.clone(), true)).chain(defences) {
        let id = task.card_id();
        match progress.cards.get(&id) {
            _ if !seen.insert(id.clone()) => {}
            Some(card) if card.is_due(today) => repetitions.push((card.last, task)),
            None if is_taught => new.push(task),
            _ => {}
        }
    }
    repetitions.sort_by_key(|(last, _)| *last);
    let new_mistakes = new.iter().take_while(|task| task.mistake().is_some()).count();
    let (met, repeated) = done_on(today, progress);
    let first_mistakes = new_mistakes.min(MOST_NEW_MISTAKES.saturating_sub(met));
    // The other mistakes wait behind the templates.
    new[first_mistakes..].rotate_left(new_mistakes - first_mistakes);

    let learner = selection::learner(progress);
    let repetitions = repetitions.into_iter().map(|(_, task)| task);
    (repetitions.take(MOST_REPETITIONS.saturating_sub(repeated)))
        .chain(new.into_iter().take(MOST_NEW_CARDS.saturating_sub(met)))
        .map(|task| Task { learner: learner.clone(), ..task })
        .collect()
}

/// How many cards were met for the first time on a day, and how many others were repeated.
pub fn done_on(day: Day, progress: &Progress) -> (usize, usize) {
    let cards = || progress.cards.values().filter(|card| card.last == day);
    let met = cards().filter(|card| card.first == day).count();
    (met, cards().count() - met)
}

/// The defence of a template against every intrusion, those that are not mastered first.
pub fn drill(template: usize, progress: &Progress) -> Vec<Task> {
    let learner = selection::learner(progress);
    let mut tasks: Vec<Task> =
        templates::tasks(template).map(|task| Task { learner: learner.clone(), ..task }).collect();
    tasks.sort_by_cached_key(|task| is_mastered(task, progress));
    tasks
}

/// The intrusions into a template whose last defence was clean.
pub fn mastered(template: usize, progress: &Progress) -> usize {
    templates::tasks(template).filter(|task| is_mastered(task, progress)).count()
}

fn is_mastered(task: &Task, progress: &Progress) -> bool {
    progress.cards.get(&task.card_id()).is_some_and(|card| card.streak > 0)
}

fn is_taught(row: usize, progress: &Progress) -> bool {
    TEMPLATE_LESSONS.get(row - 2).is_some_and(|&id| progress.lessons.contains(id))
}
