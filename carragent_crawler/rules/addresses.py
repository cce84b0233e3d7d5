"""Which IP addresses are on the public internet."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_GLOBAL_UNICAST = ip_network("2000::/3")
# Special-purpose blocks that `is_global` admits in some Python versions.
_SPECIAL = [
    ip_network(block)
    for block in (
        "192.0.0.0/24",
        "192.88.99.0/24",
        "168.63.129.16/32",  # Azure's host services
        "2001::/23",
        "2002::/16",
        "3fff::/20",
    )
]


def as_address(host: str) -> IPv4Address | IPv6Address | None:
    if ":" not in host and not host[-1:].isdigit():  # spares most names two exceptions
        return None
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_private_host(host: str) -> bool:
    """Whether a host is private on its face. A name's addresses are checked on connecting."""
    if address := as_address(host):
        return not is_public(address)
    return "." not in host or host.endswith((".localhost", ".local", ".internal", ".home.arpa"))


def is_public(address: IPv4Address | IPv6Address) -> bool:
    # Outside global unicast lie the IPv6 forms that wrap an IPv4 address: mapped, NAT64, ::a.b.c.d.
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    special = address.is_multicast or any(address in block for block in _SPECIAL)
    return address.is_global and not special
