"""This machine's place on its network, read from its own interfaces: nothing is sent."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Containers, virtual machines and VPNs have addresses that a phone in the room cannot reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]|cni|podman|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
_LIKELIEST_FIRST = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone is likeliest to reach first.

    Virtual interfaces count only when there is no other kind.
    """
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranked.append((is_virtual, [address not in home for home in _LIKELIEST_FIRST], address))
    ranked.sort()
    return [str(address) for is_virtual, _, address in ranked if is_virtual == ranked[0][0]]


def own_names() -> set[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {name, short, f"{short}.local"}
