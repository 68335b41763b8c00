"""Real processes, killed and restarted in the middle of a tournament."""

import psycopg
import pytest
import requests

from games.engine import Rules
from tests.support.processes import wait_for
from tournaments import arena

BOTS = ["random", "lowest", "jaques"]
DEALS = 400
SEED = "faults"
UPLOAD = {"name": "mine", "source": "def play(view):\n    return view.legal_moves[0]\n"}


@pytest.fixture(scope="module")
def undisturbed():
    """The standings when nothing goes wrong, played here with no site at all."""
    plan = arena.Plan(tuple(map(arena.house_entrant, BOTS)), Rules(), deals=DEALS, seed=SEED)
    tally = arena.Tally.merged(arena.play_block(plan, index).tally for index in range(plan.blocks))
    return arena.results_json(tally, plan.names, SEED)["standings"]


@pytest.fixture
def hosted(make_site, postgres, redis):
    return make_site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)


class Watched:
    """A tournament, started and followed through the API."""

    def __init__(self, site):
        self.site, self.token = site, site.token()
        made = site.api("POST", "tournaments/", self.token, bots=BOTS, deals=DEALS, seed=SEED)
        self.path = f"tournaments/{made['id']}/"

    def now(self):
        return self.site.api("GET", self.path)

    def wait_for_games(self):
        """Until it has made progress. It must then still be running, or the fault tests nothing."""
        before = self.now()["games"]
        wait_for(lambda: self.now()["games"] > before, "more games", every=0.05)
        assert self.now()["status"] == "running"

    def ending(self):
        wait_for(lambda: self.now()["ended_at"], "the tournament to end", timeout=180, every=0.3)
        return self.now()

    def assert_finishes_as(self, standings):
        ended = self.ending()
        assert (ended["status"], ended["games"]) == ("finished", ended["games_planned"])
        rows = [{key: row[key] for key in standings[0]} for row in ended["standings"]]
        assert rows == standings


class Evening:
    """A group that logs rounds."""

    def __init__(self, site):
        self.site = site
        group = site.api("POST", "groups/", name="Friday", players=["Ann", "Bob"])
        self.key = group["keys"]["admin"]
        rule = {"group": group["id"], "rule": "fewest_losses", "target": 10}
        self.championship = site.api("POST", "championships/", self.key, **rule)["id"]

    def log_round(self):
        result = {"championship": self.championship, "players": ["Ann", "Bob"], "loser": "Bob"}
        self.site.api("POST", "rounds/", self.key, **result)

    def rounds(self):
        path = f"championships/{self.championship}/standings/"
        return self.site.api("GET", path, self.key)["rounds"]


@pytest.mark.slow
def test_killing_a_pool_child_and_then_a_whole_worker(make_site, undisturbed):
    site = make_site()
    site.serve(workers=0)
    tournament = Watched(site)
    assert "No worker is running" in requests.get(f"{site.url}/{tournament.path}").text

    worker = site.worker()
    tournament.wait_for_games()
    assert "No worker is running" not in requests.get(f"{site.url}/{tournament.path}").text
    [child] = worker.celery_workers("blocks")
    child.kill()
    wait_for(lambda: set(worker.celery_workers("blocks")) - {child}, "a new child")

    tournament.wait_for_games()
    worker.kill()
    site.worker()
    tournament.assert_finishes_as(undisturbed)


@pytest.mark.slow
def test_killing_the_whole_service_loses_neither_games_nor_rounds(make_site, undisturbed):
    site = make_site()
    server = site.serve()
    evening, tournament = Evening(site), Watched(site)
    tournament.wait_for_games()
    evening.log_round()
    server.kill()

    site.serve()
    assert evening.rounds() == 1
    tournament.assert_finishes_as(undisturbed)


@pytest.mark.slow
def test_with_redis_down_rounds_are_logged_and_the_rest_waits(hosted, redis, undisturbed):
    server = hosted.serve()
    evening, tournament = Evening(hosted), Watched(hosted)
    tournament.wait_for_games()
    redis.stop()
    # A busy worker needs no broker. Its successor does, so the rest of the games now wait too.
    [child] = server.celery_workers("blocks")
    child.kill()

    evening.log_round()
    assert evening.rounds() == 1
    bot = f"bots/{hosted.api('POST', 'bots/', tournament.token, **UPLOAD)['id']}/"
    server.wait_for_output("play_blocks waits")
    assert hosted.api("GET", bot)["status"] == "checking"
    assert tournament.now()["status"] == "running"

    redis.start()  # empty
    tournament.assert_finishes_as(undisturbed)
    wait_for(lambda: hosted.api("GET", bot)["status"] == "ready", "the entry check")


@pytest.mark.slow
def test_restarting_postgresql(hosted, postgres, undisturbed):
    server = hosted.serve()
    tournament = Watched(hosted)
    tournament.wait_for_games()
    postgres.stop()
    try:
        server.wait_for_output("so work waits")
    finally:
        postgres.start()
    tournament.assert_finishes_as(undisturbed)


@pytest.mark.slow
def test_blocks_delivered_twice_count_once(hosted, undisturbed):
    hosted.serve(workers=2)
    tournament = Watched(hosted)
    with psycopg.connect(hosted.env["DATABASE_URL"], autocommit=True) as database:

        def hand_out_again():
            """Void each first lease, so that the other worker takes a block that is in play."""
            database.execute("UPDATE tournaments_block SET held_until = NULL WHERE claims = 1")
            again = "SELECT count(*) FROM tournaments_block WHERE claims > 1"
            return database.execute(again).fetchone()[0] >= 3

        wait_for(hand_out_again, "blocks to be delivered twice", every=0.02)
    tournament.assert_finishes_as(undisturbed)


@pytest.mark.slow
def test_a_block_that_can_never_succeed_fails_its_tournament(make_site, tmp_path):
    (tmp_path / "file").touch()
    site = make_site(PALACE_CACHE_DIR=str(tmp_path / "file" / "no sandbox can be built here"))
    site.serve()
    ended = Watched(site).ending()
    assert (ended["status"], ended["games"]) == ("failed", 0)
    assert "could not be played: the worker cannot build or start the sandbox" in ended["reason"]
