//! The lines that go both ways over each connection.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{sleep, timeout};

use crate::friend::{Event, LONGEST_LINE, PeerId};

/// A connection that brings no line for this long counts as lost.
pub(super) const SILENCE: Duration = Duration::from_secs(8);
/// How long the last lines get to arrive when this side closes a connection.
pub(super) const FAREWELL: Duration = Duration::from_millis(500);

type Queues = HashMap<PeerId, UnboundedSender<Vec<u8>>>;

pub(super) struct Conversations {
    report: Box<dyn Fn(Event) + Send + Sync>,
    /// Dropping a queue closes its connection, once it is empty.
    queues: Mutex<Queues>,
    count: AtomicU64,
}

/// Reports the end of a connection, even if its task is cancelled.
struct Ending<'a>(&'a Conversations, PeerId);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.close(self.1);
        self.0.report(Event::Closed(self.1));
    }
}

impl Conversations {
    pub fn new(report: Box<dyn Fn(Event) + Send + Sync>) -> Conversations {
        Conversations { report, queues: Mutex::default(), count: AtomicU64::new(0) }
    }

    pub fn report(&self, event: Event) {
        (self.report)(event);
    }

    pub fn send(&self, id: PeerId, line: Vec<u8>) {
        // A line for a connection that has ended is sent again over the next one.
        let _ = self.queues().get(&id).map(|queue| queue.send(line));
    }

    pub fn close(&self, id: PeerId) {
        self.queues().remove(&id);
    }

    pub fn close_all(&self) {
        self.queues().clear();
    }

    /// Lasts until either side closes the connection, or the other falls silent.
    pub async fn hold(
        &self,
        connection: Connection,
        (sending, receiving): (SendStream, RecvStream),
    ) {
        let id = PeerId(self.count.fetch_add(1, Ordering::Relaxed));
        let (queue, lines) = unbounded_channel();
        self.queues().insert(id, queue);
        let _ending = Ending(self, id);
        self.report(Event::Opened(id, *connection.remote_id().as_bytes()));
        tokio::select! {
            () = self.read(id, receiving) => {}
            () = write(lines, sending) => {}
        }
        connection.close(0u8.into(), b"");
    }

    /// A line that is too long is reported with one byte too many, and never read whole.
    async fn read(&self, id: PeerId, stream: RecvStream) {
        let mut reader = BufReader::new(stream);
        loop {
            let (mut line, mut limited) = (Vec::new(), (&mut reader).take(LONGEST_LINE as u64 + 1));
            let _ = timeout(SILENCE, limited.read_until(b'\n', &mut line)).await;
            if !line.ends_with(b"\n") && line.len() <= LONGEST_LINE {
                return;
            }
            self.report(Event::Line(id, line));
        }
    }

    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The other side closes the connection once it has read to the end, which proves that all arrived.
async fn write(mut lines: UnboundedReceiver<Vec<u8>>, mut stream: SendStream) {
    while let Some(line) = lines.recv().await
        && let Ok(Ok(())) = timeout(SILENCE, stream.write_all(&line)).await
    {}
    let _ = stream.finish();
    sleep(FAREWELL).await;
}
