"""Putting a little of everything into a running site, through its API."""

from tests.support.processes import wait_for

BOT = "def play(view):\n    return view.legal_moves[0]\n"
SHEET = "Date,Players,Loser\n2024-03-01,Ann;Søren,Ann\n2024-03-01,Ann;Søren;美咲,美咲\n"


def fill(site):
    """Needs a worker. Gives the ids of what it made, with a token that opens all of it."""
    token = site.token("ann")

    def post(path, **body):
        return site.api("POST", path, token, **body)

    def settled(path, status):
        return wait_for(lambda: site.api("GET", path, token)["status"] == status, path, 300)

    players = ["Ann", "Søren", "美咲"]
    group = post("groups/", name="Thursdays", players=players, time_zone="Europe/London")
    championship = post("championships/", group=group["id"], rule="fewest_losses", target=3)["id"]
    slip = post("rounds/", championship=championship, players=players, loser="Søren")["id"]
    site.api("DELETE", f"rounds/{slip}/", token)
    for result in ({"loser": "Ann"}, {"order": players}, {"draw": True}):
        round_ = post("rounds/", championship=championship, players=players, **result)
    imported = post(f"groups/{group['id']}/imports/", text=SHEET)["id"]
    site.api("PUT", f"groups/{group['id']}/house-rules/", token, rules="backpacker")

    bot = post("bots/", name="first-move", source=BOT)["id"]
    settled(f"bots/{bot}/", "ready")
    tournament = post("tournaments/", bots=[bot, "lowest"], deals=3, seed="kept")["id"]
    settled(f"tournaments/{tournament}/", "finished")
    return {
        "token": token,
        "keys": group["keys"],
        "group": group["id"],
        "championship": championship,
        "round": round_["id"],
        "session": round_["session"],
        "player": site.api("GET", "players/", token)["results"][0]["id"],
        "import": imported,
        "bot": bot,
        "tournament": tournament,
    }
