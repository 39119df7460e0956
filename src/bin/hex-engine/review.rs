//! `hex-engine review`: the coach's judgement of each game's main line.

use std::io::{self, Write};

use hex_game::coach::{Effort, Entry, Highlights, Judgement, Person, Reason, Report, Review};
use hex_game::engine::StopFlag;
use hex_game::game::Color;
use hex_game::record::{Game, NodeId};
use hex_game::text::coach::{self as words, Voice};
use hex_game::text::engine::weights_error;
use hex_game::text::game::color_name;
use hex_game::text::gettext;
use serde_json::json;

use crate::Failure;
use crate::rule::RuleFlags;
use crate::source::Listing;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    rule: RuleFlags,
    #[arg(long, help = gettext("Spend ten times the effort"))]
    deep: bool,
}

pub fn run(Arguments { listing, rule, deep }: Arguments) -> Result<(), Failure> {
    let effort = if deep { Effort::DEEP } else { Effort::NORMAL };
    listing.print(|out, game| {
        let game = rule.applied_to(game);
        let report = judge(&game, effort)?;
        match listing.json {
            true => writeln!(out, "{}", to_json(&report, game.info.swap_rule))?,
            false => write_text(out, &report)?,
        }
        Ok(out.flush()?)
    })
}

fn judge(game: &Game, effort: Effort) -> Result<Report, Failure> {
    let mut judged = game.clone();
    let keep = |node, judgement: Judgement| judged.set_review(node, Some(&judgement.encode()));
    Review::new(game, NodeId::ROOT, effort)
        .run(&StopFlag::default(), keep)
        .map_err(|error| Failure::new(weights_error(error)))?;
    Ok(Report::of(&judged, NodeId::ROOT))
}

fn to_json(report: &Report, swap_rule: Option<bool>) -> serde_json::Value {
    let describe = |(entry, judgement): (&Entry, &Judgement)| {
        json!({
            "move": entry.played,
            "player": entry.mover.keyword(),
            "red_chance": (f64::from(judgement.red.value()) * 1000.0).round() / 1000.0,
            "proven": judgement.red.proven.is_some(),
            "best": judgement.best,
            "verdict": judgement.theoretical_verdict(),
            "practical_verdict": judgement.verdict,
            "line": judgement.line,
            "reason": judgement.reason,
            "lesson": judgement.reason.as_ref().map(Reason::lesson),
            "merit": judgement.praise.as_ref().and_then(|praise| praise.merit.as_ref()),
            "explanation": explanation(entry, judgement),
            "seat": entry.seat.keyword(),
            "preference": judgement.preference(),
            "exempt": entry.exemption,
        })
    };
    let summarise = |person: Person| {
        let Highlights { moments, done_well } = report.highlights(&[person.seat]);
        json!({
            "seat": person.seat.keyword(),
            "name": person.name,
            "mistakes": person.theoretical_mistakes,
            "practical_mistakes": person.mistakes,
            "moments": numbers(&moments),
            "done_well": done_well.map(|entry| entry.number),
        })
    };
    let Highlights { moments, done_well } = report.highlights(&Color::BOTH);
    json!({
        "moments": numbers(&moments),
        "done_well": done_well.map(|entry| entry.number),
        "moves": report.judged().map(describe).collect::<Vec<_>>(),
        "deciding_move": report.deciding_move().map(|entry| entry.number),
        "players": report.people().map(summarise),
        "swap_rule": swap_rule,
    })
}

fn numbers(entries: &[&Entry]) -> Vec<usize> {
    entries.iter().map(|entry| entry.number).collect()
}

fn voice(entry: &Entry) -> Voice {
    Voice { mover: entry.mover, upside_down: false }
}

fn explanation(entry: &Entry, judgement: &Judgement) -> Option<String> {
    voice(entry).criticism(judgement)
}

/// A line for the move, and another for what is said of it.
fn write_move(out: &mut dyn Write, entry: &Entry, remark: Option<String>) -> io::Result<()> {
    let Some(judgement) = &entry.judgement else { return Ok(()) };
    let (name, mover) = (words::numbered(entry), color_name(entry.mover));
    let (verdict, standing) = (words::verdict_on(entry, judgement), words::standing(judgement.red));
    writeln!(out, "{name:<9} {mover:<9} {verdict:<14} {standing}")?;
    remark.into_iter().try_for_each(|remark| writeln!(out, "{:9} {remark}", ""))
}

fn write_section(
    out: &mut dyn Write,
    heading: &str,
    entries: Vec<&Entry>,
    remark: fn(&Entry, &Judgement) -> Option<String>,
) -> io::Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    writeln!(out, "{heading}")?;
    for entry in entries {
        write_move(out, entry, entry.judgement.as_ref().and_then(|it| remark(entry, it)))?;
    }
    writeln!(out)
}

fn write_text(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    if report.entries.is_empty() {
        return writeln!(out, "{}", gettext("There are no moves to review."));
    }
    let Highlights { moments, done_well } = report.highlights(&Color::BOTH);
    write_section(out, &gettext("Key Moments"), moments, explanation)?;
    write_section(out, &gettext("Well Played"), Vec::from_iter(done_well), |entry, judgement| {
        voice(entry).praise(judgement)
    })?;
    write_section(out, &gettext("All Moves"), report.entries.iter().collect(), explanation)?;
    writeln!(out, "{}", words::tally(report))?;
    let advice = |note| format!("{note} {}", gettext("Say which with --swap or --no-swap."));
    let closing = [words::conclusion(report), words::rule_of_review(report).map(advice)];
    closing.into_iter().flatten().try_for_each(|sentence| writeln!(out, "{sentence}"))
}
