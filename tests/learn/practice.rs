use std::collections::HashSet;

use hex_game::coach::{Effort, Report, Review};
use hex_game::engine::StopFlag;
use hex_game::learn::{Achievement, Day, Exercise, Next, Outcome, Progress, Source, Task, Theme};
use hex_game::learn::{lessons, puzzles, repetition, selection, templates};
use hex_game::record;

use crate::solve;

fn knowing(ids: &[&str]) -> Progress {
    Progress { lessons: ids.iter().map(|&id| id.into()).collect(), ..Progress::default() }
}

/// Works through a day's practice, and returns its cards.
fn practise(progress: &mut Progress, mistakes: &[Task], day: i32, outcome: Outcome) -> Vec<String> {
    let ids: Vec<String> =
        repetition::due(progress, mistakes, Day(day)).iter().map(Task::card_id).collect();
    for id in ids.clone() {
        progress.add(Achievement::Card { id, day: Day(day), outcome });
    }
    assert_eq!(repetition::due(progress, mistakes, Day(day)), [], "the day's work is done");
    ids
}

fn index_of(task: &Task) -> usize {
    let Source::Puzzle { index, .. } = task.source else { panic!("{task:?}") };
    index
}

#[test]
fn a_card_comes_back_ever_later_and_tomorrow_after_a_slip() {
    assert_eq!(repetition::due(&Progress::default(), &[], Day(0)), []);
    let mut progress = knowing(&["row-two"]);
    let outcome = |day| if day == 19 { Outcome::Solved } else { Outcome::Clean };
    let days: Vec<i32> = (0..30)
        .filter(|&day| !practise(&mut progress, &[], day, outcome(day)).is_empty())
        .collect();
    assert_eq!(days, [0, 2, 7, 19, 20, 22, 27]);
    assert!(!repetition::due(&progress, &[], Day(-400)).is_empty(), "the clock was set back");
}

#[test]
fn every_intrusion_is_met_in_time_and_no_day_is_long() {
    let ids: Vec<&str> = lessons::all().iter().map(|lesson| lesson.id.as_str()).collect();
    let (mut progress, mut met) = (knowing(&ids), HashSet::new());
    for day in 0..40 {
        let cards = practise(&mut progress, &[], day, Outcome::Clean);
        assert!(cards.len() <= 15);
        met.extend(cards);
    }
    assert_eq!(met.len(), templates::all().iter().map(|it| it.intrusions.len()).sum::<usize>());
}

#[test]
fn a_reviewed_mistake_is_practised_once_however_often_it_was_made() {
    let sgf = b"(;GM[11]SZ[3];B[a1];W[b2];B[c1];W[c2];B[a2];W[a3])";
    let mut game = record::read(sgf, None).unwrap().remove(0);
    game.info.swap_rule = Some(false);
    let mut judged = Vec::new();
    Review::new(&game, game.end(), Effort::NORMAL)
        .run(&StopFlag::default(), |node, judgement| judged.push((node, judgement.encode())))
        .unwrap();
    judged.iter().for_each(|(node, judgement)| game.set_review(*node, Some(judgement)));
    let report = Report::of(&game, game.end());
    let mistake = Task::of_mistake(&game, report.mistakes().next().unwrap()).unwrap();

    let (mut progress, twice) = (knowing(&["row-two"]), [mistake.clone(), mistake.clone()]);
    let first_day = practise(&mut progress, &twice, 0, Outcome::Solved);
    assert_eq!((first_day.len(), &first_day[0]), (3, &mistake.card_id()));
    assert_eq!(practise(&mut progress, &twice, 1, Outcome::Clean), first_day);
}

#[test]
fn the_days_puzzle_lasts_the_day_and_does_not_repeat_for_months() {
    let mut progress = Progress::default();
    let daily =
        |day, progress: &Progress| index_of(&selection::daily_puzzle(Day(day), progress).unwrap());
    assert_eq!((20000..20200).map(|day| daily(day, &progress)).collect::<HashSet<_>>().len(), 200);

    let morning = daily(20000, &progress);
    for number in 0..9 {
        progress.add(solve(&number.to_string(), 1500, Day(20000), Outcome::Clean));
    }
    assert_eq!(daily(20000, &progress), morning);
    assert!(puzzles::all()[daily(20001, &progress)].rating > 1000);
}

#[test]
fn a_streak_survives_until_a_whole_day_is_missed() {
    let progress = Progress { daily: [1, 3, 4].map(Day).into(), ..Progress::default() };
    assert_eq!([4, 5, 6].map(|day| progress.daily_streak(Day(day))), [2, 2, 0]);
}

#[test]
fn puzzles_follow_the_rating_and_neither_repeat_nor_take_turns_when_skipped() {
    let (mut progress, mut seen) = (Progress::default(), Vec::new());
    for _ in 0..20 {
        let index = index_of(&selection::suitable_puzzle(Some(Theme::Ladder), &progress).unwrap());
        let puzzle = &puzzles::all()[index];
        assert!(puzzle.themes.contains(&Theme::Ladder) && !seen.contains(&index));
        progress.add(solve(puzzles::id(index), puzzle.rating, Day(0), Outcome::Clean));
        seen.push(index);
    }
    assert!(seen[19] > seen[0]);

    let mut task = selection::suitable_puzzle(None, &Progress::default()).unwrap();
    for _ in 0..5 {
        let skipped = index_of(&task);
        let next = selection::after(&Exercise::new(task), &Progress::default());
        let Some(Next::Exercise(next)) = next else { panic!("{next:?}") };
        task = *next;
        assert!(index_of(&task) > skipped);
    }
}
