from ipaddress import ip_network

import pytest

from recurring.net.addresses import may_dial


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"),
        *("100.64.0.1", "192.0.0.8", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
        *("::", "::1", "fe80::1", "fe80::1%lo", "fc00::1", "fec0::1", "ff02::1", "::10.0.0.1"),
        *("::ffff:127.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::", "2001::1"),
    ],
)
def test_an_address_that_is_not_public_is_refused(address):
    assert not may_dial(address, ())


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800::1", "64:ff9b::93.184.215.14"])
def test_a_public_address_is_allowed(address):
    assert may_dial(address, ())


def test_the_operator_allows_just_the_networks_listed():
    allowed = [ip_network("192.168.1.0/24")]
    assert may_dial("192.168.1.9", allowed) and may_dial("::ffff:192.168.1.9", allowed)
    assert not may_dial("192.168.2.9", allowed)
