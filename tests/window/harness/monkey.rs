//! Random clicks and keys.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::network::isolated;
use super::{App, Desktop};

/// Those that open a file chooser or quit are left out, since they would end the run's reach.
const KEYS: &str = "Left Right Up Down Return space Tab shift+Tab Escape Escape Escape Page_Up Page_Down Home End \
    a b c 1 2 3 period comma F1 F2 F3 F4 F5 shift+F3 question F7 F9 F10 ctrl+n ctrl+r ctrl+p ctrl+p ctrl+m ctrl+t ctrl+z ctrl+z ctrl+y \
    ctrl+h ctrl+d ctrl+i ctrl+Page_Down ctrl+c ctrl+v ctrl+b ctrl+l ctrl+Return ctrl+plus ctrl+minus ctrl+0 ctrl+comma ctrl+question";
const BURST: usize = 25;

const NO_CLOSE_BUTTON: &str = "[Settings]\ngtk-decoration-layout=:\n";

impl Desktop {
    /// Starts `hex-game`, works it at random and quits. Panics if it hangs or complains.
    pub fn work_at_random(mut self, arguments: &str, seed: u64, actions: usize) {
        fs::write(self.path(".config/gtk-4.0/settings.ini"), NO_CLOSE_BUTTON).unwrap();
        self.spoil_freed_memory();
        assert!(isolated().is_none(), "a random click may invite the whole local network");
        let app = self.launch(arguments);
        app.act_at_random(&self, seed, actions);
        app.quit();
    }
}

impl App<'_> {
    /// Dialogs are closed between bursts.
    fn act_at_random(&self, desktop: &Desktop, seed: u64, actions: usize) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let keys: Vec<&str> = KEYS.split_whitespace().collect();
        for _ in 0..actions / BURST {
            let width = self.width() as u32;
            for _ in 0..BURST {
                let (x, y) = (rng.random_range(0..width), rng.random_range(0..740));
                let line = match rng.random_range(0..10) {
                    5.. => format!("mousemove {x} {y} click 1"),
                    // The title bar's own menu can close the window.
                    4 if y > 60 => format!("mousemove {x} {y} click {}", rng.random_range(2..6)),
                    _ => format!("key {}", keys.choose(&mut rng).unwrap()),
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
