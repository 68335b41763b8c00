"""A limit on the size of files stands in for a full disk, which only root could make."""

import resource

import psutil
import requests

ROOM = 128 << 10  # enough for the log, and less than the database has


def test_a_full_disk_is_named_everywhere_and_the_site_recovers_with_room(make_site):
    site = make_site()
    server = site.serve(workers=0)
    group = site.api("POST", "groups/", name="Friday", players=["Ann", "Bob"])
    round_ = {"group": group["id"], "players": ["Ann", "Bob"], "loser": "Bob"}
    key = group["keys"]["score"]

    def allow(size):
        for process in server.site_processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    site.api("POST", "rounds/", key, **round_)
    allow(ROOM)
    refusal = site.request("POST", "rounds/", key, **round_)
    assert (refusal.status_code, "disk is full" in refusal.json()["detail"]) == (507, True)
    assert "disk is full" in requests.get(f"{site.url}/join/{key}/").text
    health = requests.get(f"{site.url}/healthz")
    assert (health.status_code, "disk cannot be written" in health.text) == (503, True)
    assert site.api("GET", "rounds/", key)["count"] == 1

    doctor = site.start("prlimit", f"--fsize={ROOM}", site.program, "doctor")
    doctor.wait_for_output("Disk      FAULT  Nothing can be saved")
    doctor.kill()
    token = site.start("prlimit", f"--fsize={ROOM}", site.program, "token", "ann")
    token.wait_for_output("Its disk is full.")

    allow(resource.RLIM_INFINITY)
    site.api("POST", "rounds/", key, **round_)
    assert site.api("GET", "rounds/", key)["count"] == 2
    assert requests.get(f"{site.url}/healthz").status_code == 200
