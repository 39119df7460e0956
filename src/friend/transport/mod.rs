//! Carries lines between the two sides with iroh, on one thread that lives as long as the transport.

mod conversation;
mod endpoint;
mod nearby;

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use iroh::endpoint::IncomingAddr;
use iroh::{Endpoint, EndpointAddr};
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

pub use nearby::watch_offers;

use super::{Event, PeerId, Role, Stored, Trouble, Way};
use conversation::{Conversations, FAREWELL, SILENCE};
use endpoint::{ALPN, Subnet};

/// Strangers beyond this many at once are ignored.
const MOST_CONNECTIONS: usize = 64;
/// How often a transport for the local network looks whether the machine has moved to another.
const NETWORK_CHECK: Duration = Duration::from_secs(2);
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// Dropping it delivers what was sent, for a moment at most, and closes every socket.
pub(super) struct Transport {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

struct Shared {
    conversations: Conversations,
    stop: Notify,
    unlist: Notify,
}

impl Transport {
    pub fn start(stored: Stored, report: impl Fn(Event) + Send + Sync + 'static) -> Transport {
        let conversations = Conversations::new(Box::new(report));
        let shared = Arc::new(Shared { conversations, stop: Notify::new(), unlist: Notify::new() });
        let for_thread = shared.clone();
        let thread = thread::spawn(move || {
            let outcome = runtime().and_then(|runtime| runtime.block_on(run(stored, &for_thread)));
            if let Err(trouble) = outcome {
                for_thread.conversations.report(Event::Failed(trouble));
            }
        });
        Transport { shared, thread: Some(thread) }
    }

    pub fn send(&self, id: PeerId, line: Vec<u8>) {
        self.shared.conversations.send(id, line);
    }

    pub fn close(&self, id: PeerId) {
        self.shared.conversations.close(id);
    }

    pub fn unlist(&self) {
        self.shared.unlist.notify_one();
    }
}

impl Drop for Transport {
    fn drop(&mut self) {
        self.shared.stop.notify_one();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn runtime() -> Result<tokio::runtime::Runtime, Trouble> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|error| Trouble::Network(error.to_string()))
}

async fn run(stored: Stored, shared: &Arc<Shared>) -> Result<(), Trouble> {
    let mut is_listed = stored.is_listed && stored.friend_key.is_none();
    loop {
        let subnets = (stored.way == Way::Local).then(Subnet::attached);
        let endpoint = endpoint::bind(&stored, subnets.as_deref()).await?;
        let mut tasks = JoinSet::new();
        let meet = async {
            match stored.ledger.role {
                Role::Host => {
                    listen(&endpoint, &stored, subnets.as_deref(), shared, &mut tasks).await
                }
                Role::Guest => call(&endpoint, &stored, shared, &mut tasks).await,
            }
        };
        let list = async {
            nearby::advertise(&endpoint, is_listed.then_some(&stored));
            shared.unlist.notified().await;
            is_listed = false;
            nearby::advertise(&endpoint, None);
            std::future::pending::<()>().await;
        };
        let end = tokio::select! {
            outcome = meet => Some(outcome),
            () = shared.stop.notified() => Some(Ok(())),
            () = network_change(subnets.as_deref()) => None,
            () = list => None,
        };
        shared.conversations.close_all();
        let _ = timeout(FAREWELL, tasks.join_all()).await;
        let _ = timeout(FAREWELL, endpoint.close()).await;
        if let Some(outcome) = end {
            return outcome;
        }
    }
}

/// Sockets that are bound to one network's addresses are useless on the next.
async fn network_change(subnets: Option<&[Subnet]>) {
    let Some(subnets) = subnets else { return std::future::pending().await };
    while Subnet::attached() == subnets {
        sleep(NETWORK_CHECK).await;
    }
}

async fn listen(
    endpoint: &Endpoint,
    stored: &Stored,
    subnets: Option<&[Subnet]>,
    shared: &Arc<Shared>,
    tasks: &mut JoinSet<()>,
) -> Result<(), Trouble> {
    shared.conversations.report(endpoint::listening(endpoint, stored).await?);
    while let Some(incoming) = endpoint.accept().await {
        while tasks.try_join_next().is_some() {}
        let is_in_reach = match (incoming.remote_addr(), subnets) {
            (IncomingAddr::Ip(from), Some(subnets)) => {
                subnets.iter().any(|it| it.contains(from.ip()))
            }
            _ => true,
        };
        if !is_in_reach || tasks.len() >= MOST_CONNECTIONS {
            incoming.ignore();
            continue;
        }
        let shared = shared.clone();
        tasks.spawn(async move {
            let greet = async {
                let connection = incoming.await.ok()?;
                let streams = connection.accept_bi().await.ok()?;
                Some((connection, streams))
            };
            if let Ok(Some((connection, streams))) = timeout(SILENCE, greet).await {
                shared.conversations.hold(connection, streams).await;
            }
        });
    }
    Ok(())
}

/// Calls the host again whenever there is no connection, and less often the longer it stays away.
async fn call(
    endpoint: &Endpoint,
    stored: &Stored,
    shared: &Arc<Shared>,
    tasks: &mut JoinSet<()>,
) -> Result<(), Trouble> {
    let host: EndpointAddr = endpoint::address_of_host(stored)?;
    // An unanswered handshake is repeated ever more rarely, so a fresh one finds a host sooner.
    let patience = if matches!(stored.way, Way::Internet(_)) { SILENCE } else { SILENCE / 2 };
    let mut last_heard = Instant::now();
    loop {
        if let Ok(Ok(connection)) = timeout(patience, endpoint.connect(host.clone(), ALPN)).await
            && let Ok(Ok(streams)) = timeout(patience, connection.open_bi()).await
        {
            let shared = shared.clone();
            tasks.spawn(async move { shared.conversations.hold(connection, streams).await });
            tasks.join_next().await;
            last_heard = Instant::now();
        }
        sleep((last_heard.elapsed() / 30).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
    }
}
