//! What stands in for the transport in a build without the feature `remote`.

use super::{Event, Link, PeerId, Stored, Trouble};
use crate::engine::StopFlag;

pub(super) struct Transport;

impl Transport {
    pub fn start(_: Stored, report: impl Fn(Event)) -> Transport {
        report(Event::Failed(Trouble::NoNetworkSupport));
        Transport
    }

    pub fn send(&self, _: PeerId, _: Vec<u8>) {}

    pub fn close(&self, _: PeerId) {}

    pub fn unlist(&self) {}
}

pub fn watch_offers(_: &StopFlag, _: impl FnMut(Vec<Link>)) {}
