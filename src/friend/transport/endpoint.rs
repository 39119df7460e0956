//! An iroh endpoint that can use a game's way, and no other.

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use if_addrs::IfAddr;
use iroh::dns::DnsResolver;
use iroh::endpoint::{BindOpts, Builder, NetReportConfig, QuicTransportConfig, presets};
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayMode, RelayUrl, SecretKey, TransportAddr};
use tokio::time::{sleep, timeout};

use super::nearby;
use crate::friend::{Event, Role, Stored, Trouble, Way};

/// The version is in the greeting and not here, so that a mismatch can be told from a failure.
pub(super) const ALPN: &[u8] = b"hex-game";

const RELAY_PATIENCE: Duration = Duration::from_secs(15);
const PORT_ATTEMPTS: u32 = 25;
const PORT_PAUSE: Duration = Duration::from_millis(200);

/// An IPv4 network that this machine is attached to, with the machine's address in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Subnet {
    address: Ipv4Addr,
    prefix: u8,
}

impl Subnet {
    /// Tunnels lead beyond the local network, and are left out. With no network, it is this machine.
    pub fn attached() -> Vec<Subnet> {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable = interfaces.filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_p2p());
        let mut subnets: Vec<Subnet> = usable
            .filter_map(|interface| match interface.addr {
                IfAddr::V4(it) if it.prefixlen > 0 => {
                    Some(Subnet { address: it.ip, prefix: it.prefixlen })
                }
                _ => None,
            })
            .collect();
        if subnets.is_empty() {
            subnets.push(Subnet { address: Ipv4Addr::LOCALHOST, prefix: 8 });
        }
        subnets
    }

    pub fn contains(&self, other: IpAddr) -> bool {
        let IpAddr::V4(other) = other.to_canonical() else { return false };
        (other.to_bits() ^ self.address.to_bits()).leading_zeros() >= self.prefix.into()
    }
}

/// `subnets` are those of a game on the local network.
pub(super) async fn bind(stored: &Stored, subnets: Option<&[Subnet]>) -> Result<Endpoint, Trouble> {
    let Some(subnets) = subnets else {
        return configured(stored)?.bind().await.map_err(network);
    };
    // With no default route among its sockets, iroh can send only into these networks.
    let bind_to = async |port: u16| {
        let mut builder = configured(stored)?.clear_ip_transports();
        for &Subnet { address, prefix } in subnets {
            let options = BindOpts::default().set_prefix_len(prefix);
            builder = builder.bind_addr_with_opts((address, port), options).map_err(network)?;
        }
        builder.bind().await.map_err(network)
    };
    // After a change of network, the last endpoint's socket keeps the port for a moment.
    let mut bound = bind_to(stored.port).await;
    for _ in 0..PORT_ATTEMPTS {
        if bound.is_ok() {
            break;
        }
        sleep(PORT_PAUSE).await;
        bound = bind_to(stored.port).await;
    }
    let endpoint = match bound {
        Ok(endpoint) => endpoint,
        // Discovery tells the guest of the other port.
        Err(_) => bind_to(0).await?,
    };
    nearby::take_part(&endpoint, stored.ledger.role == Role::Host);
    Ok(endpoint)
}

/// Waits until a host can be reached, and says how.
pub(super) async fn listening(endpoint: &Endpoint, stored: &Stored) -> Result<Event, Trouble> {
    let (way, addresses) = match &stored.way {
        // The invitation names only the relay, so that whoever sees it learns no address.
        Way::Internet(_) => {
            timeout(RELAY_PATIENCE, endpoint.online())
                .await
                .map_err(|_| Trouble::RelayUnreachable)?;
            let relay =
                endpoint.addr().relay_urls().next().ok_or(Trouble::RelayUnreachable)?.clone();
            // The guest knows of this one alone, so the host must not move to another.
            for other in RelayMode::Default.relay_map().urls::<Vec<_>>() {
                if other != relay {
                    endpoint.remove_relay(&other).await;
                }
            }
            (Way::Internet(Some(relay.to_string())), Vec::new())
        }
        &Way::Direct(asked) => {
            let bound = endpoint.bound_sockets().first().copied().unwrap_or(asked);
            let is_everywhere = bound.ip().is_unspecified();
            let all = || endpoint.addr().ip_addrs().copied().collect();
            (Way::Direct(bound), if is_everywhere { all() } else { vec![bound] })
        }
        way => (way.clone(), endpoint.bound_sockets()),
    };
    Ok(Event::Listening { key: *endpoint.id().as_bytes(), way, addresses })
}

pub(super) fn address_of_host(stored: &Stored) -> Result<EndpointAddr, Trouble> {
    let key =
        EndpointId::from_bytes(&stored.friend_key.ok_or(Trouble::Missing)?).map_err(network)?;
    let mut ways: Vec<_> = stored.addresses.iter().copied().map(TransportAddr::Ip).collect();
    if let Way::Internet(Some(relay)) = &stored.way {
        ways.push(TransportAddr::Relay(relay_url(relay)?));
    }
    Ok(EndpointAddr::from_parts(key, ways))
}

fn configured(stored: &Stored) -> Result<Builder, Trouble> {
    let is_host = stored.ledger.role == Role::Host;
    let one_stream = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(u8::from(is_host).into())
        .max_concurrent_uni_streams(0u8.into());
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let builder = Endpoint::builder(presets::Minimal)
        .secret_key(SecretKey::from_bytes(&stored.own_key))
        .alpns(Vec::from_iter(is_host.then(|| ALPN.to_vec())))
        .transport_config(one_stream.build())
        .net_report_config(probes)
        // The default resolver falls back on public name servers.
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build());
    let only = |builder: Builder, at: SocketAddr| {
        builder.clear_ip_transports().bind_addr(at).map_err(network)
    };
    match (&stored.way, &stored.addresses[..]) {
        (Way::Internet(None), _) => Ok(builder.relay_mode(RelayMode::Default)),
        (Way::Internet(Some(relay)), _) => {
            Ok(builder.relay_mode(RelayMode::custom([relay_url(relay)?])))
        }
        (&Way::Direct(address), _) if is_host => only(builder, address),
        // A guest of a host on this machine has no use for any other interface.
        (Way::Direct(_), [host]) if host.ip().is_loopback() => {
            only(builder, SocketAddr::new(host.ip(), 0))
        }
        (Way::Direct(_) | Way::Local | Way::Links, _) => Ok(builder),
    }
}

fn relay_url(text: &str) -> Result<RelayUrl, Trouble> {
    let url = text.parse().ok().filter(|url: &RelayUrl| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| Trouble::BadRelay(text.to_owned()))
}

/// The alternate form adds the causes, of which the last is the system's.
fn network(error: impl Display) -> Trouble {
    Trouble::Network(format!("{error:#}"))
}
