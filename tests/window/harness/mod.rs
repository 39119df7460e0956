//! Runs the real window on a display of its own, and works it as a user would.

mod accessibility;
mod app;
mod desktop;
mod monkey;
pub mod network;
mod notifications;
mod screen;

use std::fmt::Debug;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub use accessibility::Widget;
pub use app::App;
pub use desktop::Desktop;
pub use notifications::Notifications;
pub use screen::Rgb;

/// Polls until `attempt` succeeds. The limit is generous, because only a failure reaches it.
#[track_caller]
pub fn eventually<T, E: Debug>(mut attempt: impl FnMut() -> Result<T, E>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(error) if start.elapsed() > Duration::from_secs(60) => panic!("gave up: {error:?}"),
            Err(_) => sleep(Duration::from_millis(25)),
        }
    }
}

/// Polls `value` until `is_right` accepts it.
#[track_caller]
pub fn wait_for<T: Debug>(mut value: impl FnMut() -> T, is_right: impl Fn(&T) -> bool) -> T {
    eventually(|| {
        let value = value();
        if is_right(&value) { Ok(value) } else { Err(value) }
    })
}
