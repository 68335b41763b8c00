"""kept/under-way-1 is a released database with one tournament open, and one a third played.

Since they entered the open one, bobbot has been withheld and cybot retired.
"""

import json
import lzma
from pathlib import Path

KEPT = Path(__file__).parent / "kept" / "under-way-1.sqlite3.xz"
PLAY_BOTH = """
import json
from tournaments.models import Tournament
from tournaments.queries.results import results_of
from tournaments.services import playing, starting

def losses(tournament):
    playing.play_out(tournament)
    return {row.standing.name: row.standing.losses for row in results_of(tournament).rows}

running, waiting = (Tournament.objects.get(name=name) for name in ("Running", "Open"))
ways = dict(waiting.entrants.values_list("name", "way"))
starting.start_now(waiting.organiser, waiting)
print(json.dumps([running.games_played, losses(running), ways, sorted(losses(waiting))]))
"""


def test_tournaments_under_way_go_on_after_an_upgrade(make_site):
    site = make_site()
    site.data.mkdir(exist_ok=True)
    (site.data / "palace.sqlite3").write_bytes(lzma.decompress(KEPT.read_bytes()))
    done = site.run("manage", "shell", "--verbosity=0", "--command", PLAY_BOTH)
    assert done.returncode == 0, done.stderr
    played_before, losses, ways, field = json.loads(done.stdout.splitlines()[-1])
    assert played_before == 10
    assert losses == {"lowest": 4.5, "annbot": 8, "bobbot": 17.5}  # as the release finishes it
    assert ways == {"lowest": "included", "annbot": "entered", "bobbot": "entered"}
    assert field == ["annbot", "bobbot", "lowest"]
