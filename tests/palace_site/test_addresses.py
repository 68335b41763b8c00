from ipaddress import IPv4Address

from palace_site.addresses import likeliest_first


def test_phones_are_given_the_households_address_before_a_containers():
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.3", "wlan0": "10.0.0.7"}
    pairs = [(name, IPv4Address(address)) for name, address in found.items()]
    assert likeliest_first(pairs) == ["10.0.0.7", "172.17.0.1"]
