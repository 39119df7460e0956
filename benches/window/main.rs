//! The window's figures: `cargo bench --bench window [PART…]`, with the parts that `main` names.
//!
//! All but `redraw` run the real window under Xvfb, in a network namespace that nothing can leave.

#[path = "../archive/mod.rs"]
mod archive;
mod endurance;
mod frames;
#[path = "../../tests/window/harness/mod.rs"]
pub mod harness;
mod kills;
mod library;
mod redraw;
mod start;

use std::env;
use std::time::Duration;

/// Makes this program one of the windows that it measures.
const ROLE: &str = "HEX_BENCH_ROLE";

fn main() {
    match env::var(ROLE).as_deref() {
        Ok("empty") => return start::run_empty_window(),
        Ok("stalls") => return endurance::run_stalled_window(),
        Ok("keystrokes") => return endurance::run_typing_window(),
        Ok("games") => return endurance::run_games_window(),
        Ok("library") => return library::run_window(),
        Ok(workload) => return frames::run_window(workload),
        Err(_) => {}
    }
    if let Some(mut again) = harness::network::isolated() {
        return assert!(again.args(env::args().skip(1)).status().unwrap().success());
    }
    let chosen: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 10] = [
        ("redraw", redraw::measure),
        ("frames", frames::measure),
        ("start", start::measure),
        ("idle", start::measure_idle),
        ("kills", kills::measure),
        ("stalls", endurance::measure_stalls),
        ("keystrokes", endurance::measure_keystrokes),
        ("games", endurance::measure_games),
        ("library", library::measure),
        ("monkey", endurance::run_monkey),
    ];
    for (name, measure) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            measure();
        }
    }
}

/// The time that this share of the samples stays within, in milliseconds.
fn percentile(samples: &mut [Duration], share: f64) -> f64 {
    samples.sort();
    samples[((samples.len() - 1) as f64 * share).round() as usize].as_secs_f64() * 1000.0
}
