//! Work for the coach, on a thread that gives way to the window's.

use std::thread;
use std::time::Duration;

use gtk::glib;

use crate::engine::StopFlag;

const NICENESS: i32 = 5;

/// Dropping it stops the work, and nothing more is received.
pub struct Job(StopFlag);

impl Job {
    /// `receive` gets, on the main loop, each result that `work` sends.
    pub fn start<T: Send + 'static>(
        work: impl FnOnce(&StopFlag, &dyn Fn(T)) + Send + 'static,
        receive: impl Fn(T) + 'static,
    ) -> Job {
        let (stop, (sender, results)) = (StopFlag::default(), async_channel::unbounded());
        let (for_work, for_results) = (stop.clone(), stop.clone());
        thread::spawn(move || {
            give_way();
            work(&for_work, &|result| drop(sender.try_send(result)));
        });
        glib::spawn_future_local(async move {
            while let Ok(result) = results.recv().await
                && !for_results.is_raised()
            {
                receive(result);
                // A burst of results must leave room for frames and input.
                glib::timeout_future_with_priority(glib::Priority::DEFAULT_IDLE, Duration::ZERO)
                    .await;
            }
        });
        Job(stop)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Lets the window's thread go first. On Linux this affects only the calling thread, and what it starts.
pub fn give_way() {
    let _ = rustix::process::setpriority_process(None, NICENESS);
}
