//! Offering a game on the local network, and finding those that others offer, by mDNS.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_lite::StreamExt;
use iroh::address_lookup::EndpointInfo;
use iroh::{Endpoint, EndpointId, SecretKey};
use iroh_mdns_address_lookup::{DiscoveryEvent, MdnsAddressLookup};
use tokio::time::timeout;

use crate::engine::StopFlag;
use crate::friend::link::Door;
use crate::friend::terms::one_line;
use crate::friend::{Link, Stored, Way};

const SERVICE: &str = "hex-game";
/// An mDNS attribute has room for a name of this many characters, in any script.
const LONGEST_OFFERED_NAME: usize = 22;
const MOST_OFFERS: usize = 50;
const STOP_CHECK: Duration = Duration::from_millis(100);

/// Lets a guest find its host at a new address. A network without multicast still has invitations.
pub(super) fn take_part(endpoint: &Endpoint, is_host: bool) {
    if let (Some(mdns), Ok(services)) =
        (discovery(endpoint.id(), is_host), endpoint.address_lookup())
    {
        services.add(mdns);
    }
}

/// An offer says who invites and to what. It holds no secret, so the host accepts each guest.
pub(super) fn advertise(endpoint: &Endpoint, offered: Option<&Stored>) {
    let offer = offered
        .map(Stored::bare_link)
        .map(|link| Link { name: one_line(&link.name, LONGEST_OFFERED_NAME), ..link }.to_string());
    // Setting none would leave the last text in place.
    endpoint.set_user_data_for_address_lookup(offer.as_deref().unwrap_or("taken").parse().ok());
}

/// Reports the games on offer whenever they change, until `stop` is raised.
pub fn watch_offers(stop: &StopFlag, mut report: impl FnMut(Vec<Link>)) {
    let Ok(runtime) = super::runtime() else { return };
    runtime.block_on(async {
        let Some(mdns) = discovery(SecretKey::generate().public(), false) else { return };
        let (mut events, mut offers) = (mdns.subscribe().await, BTreeMap::new());
        while !stop.is_raised() {
            let (host, offer) = match timeout(STOP_CHECK, events.next()).await {
                Ok(Some(DiscoveryEvent::Discovered { endpoint_info: info, .. })) => {
                    (info.endpoint_id, offer_in(&info))
                }
                Ok(Some(DiscoveryEvent::Expired { endpoint_id })) => (endpoint_id, None),
                Ok(None) => return,
                Ok(Some(_)) | Err(_) => continue,
            };
            offers.remove(&host);
            if let Some(offer) = offer.filter(|_| offers.len() < MOST_OFFERS) {
                offers.insert(host, offer);
            }
            report(offers.values().cloned().collect());
        }
    });
}

fn discovery(id: EndpointId, advertises: bool) -> Option<MdnsAddressLookup> {
    MdnsAddressLookup::builder().service_name(SERVICE).advertise(advertises).build(id).ok()
}

/// Whatever an offer claims, it leads only to its sender, on this network.
fn offer_in(info: &EndpointInfo) -> Option<Link> {
    let link = Link::find(info.data.user_data()?.as_ref())?.ok().filter(Link::is_invitation)?;
    let (key, addresses) = (*info.endpoint_id.as_bytes(), info.data.ip_addrs().copied().collect());
    let door = Door { way: Way::Local, key, addresses, secret: None };
    Some(Link { door: Some(door), acts: Vec::new(), ..link })
}
