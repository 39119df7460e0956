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
                // The top right corner holds the button that closes the window.
                let (x, y) = (rng.random_range(0..width), rng.random_range(0..740));
                let line = match rng.random_range(0..10) {
                    0..4 => format!("key {}", keys.choose(&mut rng).unwrap()),
                    _ if y < 60 && x + 60 > width => "key F10".to_owned(),
                    4 => format!("mousemove {x} {y} click {}", rng.random_range(2..6)),
                    _ => format!("mousemove {x} {y} click 1"),
                };
                desktop.xdotool(&line.split(' ').collect::<Vec<_>>());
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
