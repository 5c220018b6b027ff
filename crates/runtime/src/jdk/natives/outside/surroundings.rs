//! What surrounds the process: its environment, terminal, time zone and host name.

use super::io;
use crate::host::Host;
use crate::jdk::natives::{Call, Natives};
use crate::model::machine::*;
use bstr::ByteSlice;
use std::net::Ipv4Addr;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/ProcessEnvironment").add("environ", |c: &mut Call| {
        let texts = c.host.environment().into_iter().flat_map(<[Vec<u8>; 2]>::from);
        let arrays: Vec<Ref> = texts.map(|text| c.new_bytes(&text)).collect();
        c.new_objects("[B", &arrays)
    });
    // The machine does not adapt to the limits of a container.
    n.class("jdk/internal/platform/CgroupMetrics").constant("isUseContainerSupport isContainerized0", false);

    let echo = |c: &mut Call, on: bool| io(c.host.set_echo(on));
    n.class("jdk/internal/io/JdkConsoleImpl").add("echo", echo);
    n.class("java/io/Console")
        .add("echo", echo)
        .constant("encoding", Ref::NULL)
        .add("istty", |c: &mut Call| Ok(c.host.is_terminal(0) && c.host.is_terminal(1)))
        .add("ttyStatus", |c: &mut Call| Ok((0..3).map(|fd| i32::from(c.host.is_terminal(fd)) << fd).sum::<i32>()));

    n.class("java/util/TimeZone").add("getSystemTimeZoneID", time_zone).add("getSystemGMTOffsetID", offset_zone);
    register_addresses(n);
}

/// Addresses work as values. The machine has no network interface, and knows only the names in `/etc/hosts`.
fn register_addresses(n: &mut Natives) {
    n.class("java/net/InetAddress").ignore("init").constant("isIPv4Available", true).constant("isIPv6Supported", false);
    n.class("java/net/InetAddressImplFactory").constant("isIPv6Supported", false);
    n.class("java/net/Inet4Address").ignore("init");
    n.class("java/net/Inet6Address").ignore("init");
    n.class("java/net/DatagramPacket").ignore("init");
    n.class("java/net/Inet4AddressImpl")
        .add("getLocalHostName", |c: &mut Call| Ok(c.host.facts().host_name))
        .add("lookupAllHostAddr", look_up)
        .add("getHostByAddr", |c: &mut Call, _: Ref, address: Ref| {
            let address = c.bytes(address);
            let found = known_hosts(c.host).into_iter().find(|(known, _)| known.octets() == address[..]);
            found.map_or_else(|| unsupported("sockets (looking up the name of an address)"), |(_, name)| Ok(name))
        });
    n.class("java/net/NetworkInterface")
        .ignore("init")
        .constant("getAll getByName0 getByIndex0 getByInetAddress0", Ref::NULL)
        .constant("boundInetAddress0", false);
}

fn known_hosts(host: &mut dyn Host) -> Vec<(Ipv4Addr, String)> {
    let text = host.read_file(b"/etc/hosts").unwrap_or_default();
    let mut hosts = Vec::new();
    for line in text.to_str_lossy().lines() {
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        if let Some(address) = words.next().and_then(|word| word.parse::<Ipv4Addr>().ok()) {
            hosts.extend(words.map(|name| (address, name.to_owned())));
        }
    }
    hosts
}

fn look_up(c: &mut Call, _: Ref, name: String) -> Attempt<Ref> {
    const ADDRESS: &str = "java/net/InetAddress";
    if c.stage() > 0 {
        return c.new_objects(ADDRESS, &[c.kept(0)]);
    }
    let Some((address, _)) = known_hosts(c.host).into_iter().find(|(_, known)| known.eq_ignore_ascii_case(&name))
    else {
        // Programs ask for their own address only to label things, and expect that this may fail.
        return match name == c.host.facts().host_name {
            true => raise("java/net/UnknownHostException", format!("{name}: Name or service not known")),
            false => unsupported(format!("sockets (looking up the host {name})")),
        };
    };
    let arguments = [c.new_string(&name).into(), c.new_bytes(&address.octets()).into()];
    c.call_static(ADDRESS, "getByAddress(Ljava/lang/String;[B)Ljava/net/InetAddress;", &arguments)
}

/// The zone that `TZ` names, or else the system's. Before JDK 25, Debian's `/etc/timezone` comes first.
fn time_zone(c: &mut Call) -> Attempt<Option<String>> {
    let (host, is_old) = (&mut *c.host, c.jdk.feature < 25);
    let given = |name: &Vec<u8>| !name.is_empty();
    let name = (host.variable("TZ").filter(given))
        .or_else(|| {
            Some(host.read_file(b"/etc/timezone").ok()?.lines().next()?.to_vec()).filter(|name| is_old && given(name))
        })
        .or_else(|| Some(host.read_link(b"/etc/localtime").ok()?.split_once_str("zoneinfo/")?.1.to_vec()))
        .or_else(|| {
            let rules = host.read_file(b"/etc/localtime").ok()?;
            ["UTC", "GMT", ""].iter().find_map(|start| zone_with(host, &rules, start.as_bytes()))
        });
    Ok(name.map(|name| name.to_str_lossy().trim_start_matches(':').trim_start_matches("posix/").to_owned()))
}

/// The name of a zone whose file is a copy of `rules`, at or below `name` in the system's database.
fn zone_with(host: &mut dyn Host, rules: &[u8], name: &[u8]) -> Option<Vec<u8>> {
    let path = [b"/usr/share/zoneinfo/", name].concat();
    let status = host.status(&path, name.len() <= 3).ok()?;
    if !status.is(libc::S_IFDIR) {
        return (status.size == rules.len() as u64 && host.read_file(&path).ok()? == rules).then(|| name.to_vec());
    }
    // The database's other files have names in lower case.
    let mut zones = host.list(&path).ok()?.into_iter().filter(|zone| zone.first().is_some_and(u8::is_ascii_uppercase));
    zones.find_map(|zone| zone_with(host, rules, &if name.is_empty() { zone } else { [name, b"/", &zone].concat() }))
}

/// For a zone that the library does not know: its present offset, as in `GMT+05:30`.
fn offset_zone(c: &mut Call) -> Attempt<String> {
    let now = c.host.wall_clock(c.m.steps);
    let minutes = c.host.utc_offset(now) / 60;
    let (sign, size) = (if minutes < 0 { '-' } else { '+' }, minutes.abs());
    Ok(if minutes == 0 { "GMT".into() } else { format!("GMT{sign}{:02}:{:02}", size / 60, size % 60) })
}
