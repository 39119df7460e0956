//! Short sounds, made here and played by the system's own player.
//!
//! GTK's media support would load GStreamer on the main loop, which takes far longer than a frame.

use std::f64::consts::TAU;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use super::job::give_way;
use crate::text::embedded::with_unpacked;

const SAMPLES_PER_SECOND: u32 = 22_050;
/// PipeWire's, PulseAudio's and ALSA's.
const PLAYERS: [&str; 3] = ["pw-play", "paplay", "aplay"];

#[derive(Clone, Copy)]
pub enum Sound {
    Stone,
    End,
}

impl Sound {
    /// Returns at once. It is left out while another waits, and where no player works.
    pub fn play(self) {
        static QUEUE: OnceLock<SyncSender<Sound>> = OnceLock::new();
        let queue = QUEUE.get_or_init(|| {
            let (queue, sounds) = sync_channel::<Sound>(1);
            thread::spawn(move || {
                give_way();
                let mut players = PLAYERS.to_vec();
                for sound in sounds {
                    let name = sound.file_name();
                    let _ = with_unpacked(&[(name, &sound.wav()[..])], |folder| {
                        play_file(&mut players, &folder.join(name))
                    });
                    if players.is_empty() {
                        return;
                    }
                }
            });
            queue
        });
        let _ = queue.try_send(self);
    }

    fn file_name(self) -> &'static str {
        match self {
            Sound::Stone => "stone.wav",
            Sound::End => "end.wav",
        }
    }

    /// Fading tones, each as its start, its pitch and its rate of decay.
    fn tones(self) -> (f64, &'static [(f64, f64, f64)]) {
        match self {
            Sound::Stone => (0.09, &[(0.0, 640.0, 70.0), (0.0, 1530.0, 130.0)]),
            Sound::End => (0.7, &[(0.0, 523.0, 12.0), (0.09, 659.0, 12.0), (0.18, 784.0, 9.0)]),
        }
    }

    fn wav(self) -> Vec<u8> {
        let (seconds, tones) = self.tones();
        let sample = |index: u32| {
            let time = f64::from(index) / f64::from(SAMPLES_PER_SECOND);
            let tone = |&(start, pitch, decay): &(f64, f64, f64)| {
                let age = (time - start).max(0.0);
                (TAU * pitch * age).sin() * (-decay * age).exp()
            };
            (5000.0 * tones.iter().map(tone).sum::<f64>()) as i16
        };
        let count = (seconds * f64::from(SAMPLES_PER_SECOND)) as u32;
        // One channel of 16-bit PCM.
        let format = [16, 1 | 1 << 16, SAMPLES_PER_SECOND, 2 * SAMPLES_PER_SECOND, 2 | 16 << 16];
        let mut bytes = [*b"RIFF", (36 + 2 * count).to_le_bytes(), *b"WAVE", *b"fmt "].concat();
        bytes.extend(format.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend([*b"data", (2 * count).to_le_bytes()].concat());
        bytes.extend((0..count).map(sample).flat_map(i16::to_le_bytes));
        bytes
    }
}

/// Tries the players in turn, and forgets those that are not installed.
fn play_file(players: &mut Vec<&str>, file: &Path) {
    let mut has_played = false;
    players.retain(|player| {
        let mut command = Command::new(player);
        command.arg(file).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        has_played || command.status().inspect(|status| has_played = status.success()).is_ok()
    });
}
