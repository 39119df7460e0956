//! The data files, which hold one JSON object a line.

use std::fs;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Outcome;

pub const LESSONS: &str = "lessons.json";
pub const PUZZLES: &str = "puzzles.jsonl";
pub const TEMPLATES: &str = "templates.jsonl";

pub fn text(path: &Path) -> Outcome<String> {
    Ok(fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Outcome<Vec<T>> {
    Ok(text(path)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

pub fn write<T: Serialize>(path: &Path, items: &[T]) -> Outcome {
    let lines: Vec<String> = items.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
    Ok(hex_game::record::save(path, (lines.join("\n") + "\n").as_bytes())?)
}
