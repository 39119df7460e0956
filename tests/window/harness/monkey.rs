//! Random clicks and keys.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{App, Desktop};

/// Those that open a file chooser or quit are left out, since they would end the run's reach.
const KEYS: &str = "Left Right Up Down Return space Tab shift+Tab Escape Escape Escape Page_Up Page_Down Home End \
    a b c 1 2 3 period comma F1 F2 F3 F4 F5 F9 F10 ctrl+n ctrl+r ctrl+p ctrl+p ctrl+m ctrl+t ctrl+z ctrl+z ctrl+y \
    ctrl+h ctrl+c ctrl+v ctrl+b ctrl+l ctrl+Return ctrl+plus ctrl+minus ctrl+0 ctrl+comma ctrl+question";
const BURST: usize = 25;

impl App<'_> {
    /// Panics if the window stops answering. Dialogs are closed between bursts.
    pub fn work_at_random(&self, desktop: &Desktop, seed: u64, actions: usize) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let keys: Vec<&str> = KEYS.split_whitespace().collect();
        for _ in 0..actions / BURST {
            let width = self.width() as u32;
            for _ in 0..BURST {
                let (x, y) = (rng.random_range(0..width), rng.random_range(0..740));
                desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
                let is_on_a_frame = is_on_a_frame(&self.frames(), (x.into(), y.into()));
                match rng.random_range(0..10) {
                    // The title bar's last button and its own menu would close the window.
                    5.. if !is_on_a_frame && (y > 60 || x + 60 < width) => {
                        drop(desktop.xdotool(&["click", "1"]))
                    }
                    4 if !is_on_a_frame && y > 60 => {
                        drop(desktop.xdotool(&["click", &rng.random_range(2..6).to_string()]))
                    }
                    _ => self.press(keys.choose(&mut rng).unwrap()),
                }
                self.status();
            }
            self.close_dialogs(desktop);
            if rng.random_bool(0.15) {
                let &(width, height) =
                    [(360, 600), (700, 500), (1100, 740)].choose(&mut rng).unwrap();
                self.resize(width, height);
            }
        }
    }

    fn close_dialogs(&self, desktop: &Desktop) {
        super::eventually(|| {
            self.press("Escape Escape");
            let Some(title) = self.dialogs().pop() else { return Ok(()) };
            let found =
                desktop.xdotool(&["search", "--onlyvisible", "--name", &format!("^{title}$")]);
            found.lines().for_each(|id| drop(desktop.xdotool(&["windowfocus", id])));
            Err(title)
        });
        self.focus();
    }
}

/// A press there starts a resize, after which GTK warns about any window, even an empty one.
fn is_on_a_frame(frames: &[[f64; 4]], (x, y): (f64, f64)) -> bool {
    const FRAME: f64 = 12.0;
    frames.iter().any(|&[left, top, width, height]| {
        let depth = (x - left).min(y - top).min(left + width - x).min(top + height - y);
        depth.abs() < FRAME
    })
}
