import re

import requests


def test_commands_print_links_to_the_address_that_is_served(make_site):
    site = make_site()
    site.serve(workers=0)
    made = {name: site.api("POST", "groups/", name=name) for name in ("Friday", "Café Crowd")}

    listed = site.run("groups").stdout.splitlines()
    assert [line.split(maxsplit=2)[::2] for line in listed] == [
        [f"{site.url}/join/{made[name]['keys']['admin']}/", name] for name in reversed(made)
    ]
    assert "Café Crowd" in requests.get(listed[0].split()[0]).text
    (one,) = site.run("groups", "FRI", "--url", "https://palace.example.org/").stdout.splitlines()
    assert re.fullmatch(r"https://palace.example.org/join/\S+/  [\d-]{10}  Friday", one)
    assert site.run("groups", "Sunday").returncode == 2

    demo = site.start(site.program, "demo")
    demo.wait_for_output("Sample tournament")
    assert demo.output.count(f" {site.url}/") == 2
