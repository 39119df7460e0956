//! `hex-engine review`: the coach's judgement of each game's main line.

use std::io::{self, Write};

use hex_game::coach::{self, Entry, Judgement, Report};
use hex_game::engine::StopFlag;
use hex_game::record::{Game, NodeId};
use hex_game::text::coach::{self as words, Voice};
use hex_game::text::engine::weights_error;
use hex_game::text::game::color_name;
use hex_game::text::gettext;
use serde_json::json;

use crate::Failure;
use crate::source::Listing;

pub fn run(listing: Listing) -> Result<(), Failure> {
    listing.print(|out, game| {
        let report = judge(game)?;
        match listing.json {
            true => writeln!(out, "{}", to_json(&report))?,
            false => write_text(out, &report)?,
        }
        Ok(out.flush()?)
    })
}

fn judge(game: &Game) -> Result<Report, Failure> {
    let mut judged = game.clone();
    let keep = |node, judgement: Judgement| judged.set_review(node, Some(&judgement.encode()));
    coach::review(game, NodeId::ROOT, &StopFlag::default(), keep)
        .map_err(|error| Failure::new(weights_error(error)))?;
    Ok(Report::of(&judged, NodeId::ROOT))
}

fn to_json(report: &Report) -> serde_json::Value {
    let describe = |(entry, judgement): (&Entry, &Judgement)| {
        json!({
            "move": entry.played,
            "player": entry.mover.keyword(),
            "red_chance": (f64::from(judgement.red.value()) * 1000.0).round() / 1000.0,
            "proven": judgement.red.proven.is_some(),
            "best": judgement.best,
            "verdict": judgement.verdict,
            "line": judgement.line,
            "reason": judgement.reason,
        })
    };
    json!({
        "moves": report.judged().map(describe).collect::<Vec<_>>(),
        "deciding_move": report.deciding_move().map(|entry| entry.number),
    })
}

fn write_text(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    if report.entries.is_empty() {
        return writeln!(out, "{}", gettext("There are no moves to review."));
    }
    for (entry, judgement) in report.judged() {
        let (name, mover) = (words::numbered(entry), color_name(entry.mover));
        let (verdict, standing) =
            (words::verdict(judgement.verdict), words::standing(judgement.red));
        writeln!(out, "{name:<9} {mover:<9} {verdict:<14} {standing}")?;
        if let Some(criticism) =
            (Voice { mover: entry.mover, upside_down: false }).criticism(judgement)
        {
            writeln!(out, "{:9} {criticism}", "")?;
        }
    }
    writeln!(out, "\n{}", words::tally(report))?;
    words::deciding_move(report).map_or(Ok(()), |sentence| writeln!(out, "{sentence}"))
}
