//! The options of `-agentlib:jdwp=`.

use anyhow::{Context, Result, bail, ensure};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

/// How the debugger is met. It is read from what follows `-agentlib:jdwp=`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether the debugger connects to us, and not we to it.
    pub server: bool,
    /// Whether the program waits for the debugger before it starts.
    pub suspend: bool,
    /// Whether the address goes unprinted.
    pub quiet: bool,
    /// An address of this computer's loopback interface. Port 0 stands for a free one.
    pub address: SocketAddr,
    /// Whether every interface was asked for, which is not granted.
    pub is_narrowed: bool,
    /// How long a suspended program waits for its debugger.
    pub timeout: Option<Duration>,
}

impl FromStr for Options {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Options> {
        let (mut server, mut suspend, mut quiet, mut address, mut timeout) = (false, true, false, "0", None);
        for option in text.split(',').filter(|option| !option.is_empty()) {
            match option.split_once('=').with_context(|| format!("`{option}` needs a value"))? {
                ("transport", "dt_socket") => {}
                ("transport", other) => bail!("the transport must be dt_socket, not {other}"),
                ("server", choice @ ("y" | "n")) => server = choice == "y",
                ("suspend", choice @ ("y" | "n")) => suspend = choice == "y",
                ("quiet", choice @ ("y" | "n")) => quiet = choice == "y",
                ("includevirtualthreads", "y" | "n") => {}
                ("address", written) => address = written,
                ("timeout", millis) => {
                    timeout = Some(millis.parse().context("the timeout is a number of milliseconds")?)
                }
                _ => bail!(
                    "cannot take `{option}`: the options are transport, address, timeout, and server, suspend and quiet, which are y or n"
                ),
            }
        }
        let (host, port) = address.rsplit_once(':').unwrap_or(("localhost", address));
        let port = port.parse().ok().with_context(|| format!("`{port}` is not a port"))?;
        ensure!(server || port > 0, "name the debugger's address, or wait for it with server=y");
        let is_narrowed = server && matches!(host, "*" | "0.0.0.0" | "[::]");
        let host = match host {
            _ if is_narrowed || host == "localhost" => Some(IpAddr::V4(Ipv4Addr::LOCALHOST)),
            _ => host.trim_matches(['[', ']']).parse().ok().filter(IpAddr::is_loopback),
        };
        let host =
            host.with_context(|| format!("{address} is not on loopback; use localhost, and a tunnel if need be"))?;
        let timeout = timeout.filter(|&millis| millis > 0).map(Duration::from_millis);
        Ok(Options { server, suspend, quiet, address: SocketAddr::new(host, port), is_narrowed, timeout })
    }
}

#[test]
fn only_loopback_is_taken() {
    let address = |text: &str| text.parse::<Options>().ok().map(|options| options.address.to_string());
    for written in ["5005", "localhost:5005", "127.0.0.1:5005", "*:5005", "0.0.0.0:5005"] {
        assert_eq!(address(&format!("server=y,address={written}")).as_deref(), Some("127.0.0.1:5005"));
    }
    assert_eq!(address("transport=dt_socket,address=[::1]:7").as_deref(), Some("[::1]:7"));
    for refused in ["address=192.0.2.1:1", "server=y,address=example.invalid:1", "address=*:1", "", "server=yes"] {
        assert_eq!(address(refused), None, "{refused}");
    }
}
