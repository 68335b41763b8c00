"""A request for every page and API route.

A route with no row here is read with GET. Each of its ids is the `Site`'s value for the word that
comes before it, so `groups/<id>/` takes "group". A row's path is read too, if it can be.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.urls import URLPattern, URLResolver, get_resolver


@dataclass(frozen=True)
class Request:
    methods: str
    path: str
    body: dict[str, Any] = field(default_factory=dict)
    bearer: str = "{bearer}"
    label: str = ""  # tells it from another request to the same path

    def filled(self, names: Mapping[str, Any]) -> Any:
        """The body, with each placeholder replaced."""
        text = json.dumps(self.body)
        return json.loads(
            re.sub(r'"\{(\w+)\}"', lambda name: json.dumps(names[name[1]], default=str), text)
        )


def _posts(prefix: str, actions: str, bearer: str = "{bearer}") -> list[Request]:
    return [Request("POST", f"{prefix}{action}/", bearer=bearer) for action in actions.split()]


GROUP = "/groups/{group}/"
DESK = "/groups/{club}/championships/{night}/tables/"
CLASS = "/tournaments/class/{class}/"
ROUND = {"players": ["Ann", "Mo"], "loser": "Mo"}
SHEET = {"text": "{sheet}", "answers": {"dates": "dmy"}}
FIELD = {"bots": ["{bot}", "lowest"], "deals": 200}
TAP = {
    "championship": "{championship}",
    "players": ["{player}", "{other_player}"],
    "loser": "{player}",
    "sure": "1",  # the site's other rounds were all logged a moment ago
}

PAGES = [
    Request("POST", "/", {"players": "Ann, Bo, Cy"}),
    Request("POST", "/night/", {"club": "Union", "target": 5, "table_size": 5}),
    Request("POST", "/language/", {"language": "en-gb"}),
    Request("GET", "/docs/bots/"),
    Request("GET", "/accounts/reset/MQ/expired/"),
    Request("GET", "/invite/account/unknown/"),
    *_posts("/accounts/", "logout tokens tokens/{token}/revoke"),
    Request("GET", "/release/any/scoring/scoring.js"),
    Request("POST", GROUP + "tap/", TAP),
    *_posts(GROUP, "casual me leave share/view/revoke results/{share}/revoke"),
    *_posts(GROUP + "championships/{decided}/", "delete again"),
    *_posts(GROUP + "championships/{championship}/", "resume finish reopen"),
    *_posts(GROUP + "rounds/", "{round}/void {voided}/restore"),
    Request("GET", GROUP + "results/{share}/"),
    *(Request("GET", DESK + page) for page in ("", "swap/", "seating/", "codes/")),
    *(Request("GET", DESK + page) for page in ("regulars/", "leave/", "keep/")),
    *(
        Request("GET", f"{{{page}_page}}")
        for page in ("wall", "sign_in", "player", "seat", "table")
    ),
    Request("GET", "{league_wall_page}"),
    *(
        Request("GET", path)
        for path in (GROUP + "seasons/{season}/", "/groups/{club}/seasons/{league}/")
    ),
    Request("POST", "{sign_in_page}", {"name": "Newcomer"}),
    *(Request("GET", page) for page in ("{preview_page}", "{new_preview_page}")),
    Request("GET", "{new_preview_page}progress/"),
    Request("POST", "/groups/{importer}/imports/{import}/undo/"),
    Request("POST", "/bots/{bot}/settings/"),
    *(
        Request("POST", f"/bots/{editor}/{action}/", {"source": "pass", "rival": "lowest"})
        for editor in ("new", "{bot}/upload")
        for action in ("draft", "try")
    ),
    Request("GET", "/bots/trials/{trial}/lost/"),
    Request("GET", "/bots/{bot}/versions/2/changes/"),
    Request("GET", "/bots/{compiled}/versions/1/bot.wasm"),
    Request("POST", "/play/{play}/give-up/"),
    Request("POST", "/rooms/new/", {"name": "Ann"}),
    Request("GET", "/rooms/join/{lobby_code}/"),
    Request("GET", "/rooms/invite/{lobby_pass}/"),
    Request("GET", "/rooms/{ended}/last-game/"),
    Request("POST", "/rooms/{lobby}/bots/", {"bot": "lowest"}),
    Request("POST", "/rooms/{lobby}/name/", {"name": "Annie"}),
    Request("GET", "/tournaments/{open}/change/"),
    *(Request("GET", f"/tournaments/{{{which}}}/") for which in ("tournament", "playing", "open")),
    *_posts("/tournaments/", "challenge/{rival} {playing}/cancel {called_off}/reopen"),
    *_posts("/tournaments/{tournament}/", "again privacy next-round"),
    *_posts("/tournaments/{open}/", "start new-invite enter/{spare} withdraw/{bot}"),
    Request("GET", "/invite/class/{class_link}/"),
    Request("GET", "/tournaments/class/join/{own_place}/"),
    *(
        Request("GET", CLASS + "rounds/{next_round}/" + page)
        for page in ("", "change/", "similar/")
    ),
    *_posts(CLASS + "rounds/", "{next_round}/close {next_round}/again {last_round}/remove"),
    Request("POST", CLASS + "rounds/{next_round}/practice/", {"bot": "{bot}"}),
    *_posts(CLASS + "students/{student}/", "new-link remove end-extension"),
    *_posts(CLASS, "delete organisers/{organiser}/remove"),
    Request("GET", "/tournaments/class/{class_taken}/"),
    Request("POST", "/tournaments/class/{class_taken}/entry/", {"bot": "{bot}"}),
    Request("POST", CLASS + "organisers/", {"username": "{colleague}"}),
    Request("POST", CLASS + "add-round/", {"after": "{last_round}"}),
    *_posts("/ladder/", "enter/{spare} leave/{bot}"),
]

API = [
    Request("POST", "/groups/", {"name": "New", "players": ["Ann", "Bo"]}),
    Request("POST", "/groups/join/", {"key": "{join}"}),
    Request("PATCH DELETE", GROUP, {"name": "Renamed"}),
    Request("POST", GROUP + "leave/"),
    Request("POST", GROUP + "revoke/", {"role": "view"}),
    Request("PUT DELETE", GROUP + "house-rules/", {"rules": "race"}),
    Request("POST", "/players/", {"group": "{group}", "name": "Eve"}),
    Request("PATCH", "/players/{player}/", {"name": "Annie"}),
    Request("POST", "/players/{stranger}/merge/", {"into": "{player}"}),
    Request("POST", "/championships/", {"group": "{group}", "rule": "fewest_losses", "target": 5}),
    Request("PATCH DELETE", "/championships/{championship}/", {"target": 12}),
    Request("POST DELETE", "/championships/{championship}/finish/"),
    Request("POST", "/championships/{tied}/walkover/", {"player": "{tied_player}"}),
    Request("POST", "/championships/{tied}/walkover/undo/", {"player": "{tied_player}"}),
    Request("POST", "/rounds/", {"championship": "{championship}", **ROUND}),
    Request(
        "POST", "/rounds/", {"table": "{table}", "loser": "{at_first_table}"}, label="at a night"
    ),
    Request("PATCH DELETE", "/rounds/{round}/", ROUND),
    Request("POST", "/rounds/{voided}/restore/"),
    Request("POST", "/championships/{between_heats}/heats/"),
    Request("POST", "/championships/{night}/links/"),
    Request("PUT", "/championships/{night}/present/", {"players": ["Guest 0", "Guest 1"]}),
    Request("DELETE", "/championships/{night}/heats/{heat}/"),
    Request(
        "POST",
        "/championships/{night}/heats/{heat}/swap/",
        {"players": ["{at_first_table}", "{at_second_table}"]},
    ),
    Request(
        "POST",
        "/seasons/",
        {"group": "{group}", "name": "S", "since": "{today}", "until": "{today}"},
    ),
    Request("PATCH DELETE", "/seasons/{season}/", {"name": "Spring"}),
    Request("GET", "/seasons/{league}/league/"),
    Request("POST", "/shares/", {"group": "{group}", "year": "{year}"}),
    Request("DELETE", "/shares/{share}/"),
    Request("GET", "/presets/race/"),
    Request("POST", "/imports/", SHEET),
    Request("POST", "/groups/{importer}/imports/", SHEET),
    Request("POST", "/groups/{importer}/imports/preview/", SHEET),
    Request("DELETE", "/groups/{importer}/imports/{import}/"),
    Request("POST", "/bots/", {"name": "new", "source": "pass"}),
    Request("GET", "/bots/{compiled}/versions/1/bot.wasm"),
    Request("PATCH", "/bots/{bot}/", {"published": True}),
    Request("POST", "/rooms/", {"name": "Ann"}),
    Request("POST", "/rooms/join/", {"name": "Cy", "code": "{lobby_code}"}),
    *(
        Request("GET", f"/rooms/{{room}}/{rest}", {}, "{room_token}")
        for rest in ("", "news/", "hint/")
    ),
    Request("POST", "/rooms/{room}/moves/", {"step": "{step}", "move": "{move}"}, "{room_token}"),
    Request("GET", "/rooms/{ended}/review/", {}, "{ended_token}"),
    Request("PATCH", "/rooms/{lobby}/", {"hints": False}, "{lobby_token}"),
    Request("POST", "/rooms/{lobby}/bots/", {"bot": "lowest"}, "{lobby_token}"),
    Request("POST", "/rooms/{lobby}/name/", {"name": "Annie"}, "{lobby_token}"),
    Request("POST", "/rooms/{lobby}/reactions/", {"reaction": "nice"}, "{lobby_token}"),
    Request("DELETE", "/rooms/{lobby}/members/{lobby_guest}/", {}, "{lobby_token}"),
    *_posts("/rooms/{lobby}/", "deal code link leave sit-out sit-in", "{lobby_token}"),
    *_posts("/rooms/{room}/", "back give-up", "{room_token}"),
    *_posts("/rooms/{stalled}/", "host members/{stalled_host}/stand-in", "{stalled_guest_token}"),
    Request("POST", "/rooms/{stalled}/members/{stalled_host}/sit-out/", {}, "{stalled_token}"),
    *(Request("POST", path, FIELD) for path in ("/tournaments/", "/tournaments/estimate/")),
    Request("PATCH", "/tournaments/{open}/", {"name": "Renamed"}),
    *_posts("/tournaments/", "{playing}/cancel {called_off}/reopen {open}/start {open}/new-invite"),
    *_posts("/tournaments/{tournament}/", "again next-round"),
    Request("POST", "/tournaments/{open}/entries/", {"bot": "{spare}"}),
    Request("DELETE", "/tournaments/{open}/entries/{bot}/"),
    Request("POST", "/ladder/entries/", {"bot": "{spare}"}),
    Request("DELETE", "/ladder/entries/{bot}/"),
]
LISTED = PAGES + [replace(each, path=f"/api/v1{each.path}") for each in API]

# Numbers that mean the same on any site.
_FIXED = {"version": "1", "source": "0", "game": "0", "review": "0"}


def routes(
    patterns: Sequence[URLPattern | URLResolver] | None = None, path: str = "/", space: str = ""
) -> Iterator[tuple[str, str]]:
    """Each route's name, and its path with placeholders. Django's admin site is left out."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        whole = f"{path}{each.pattern}"
        if isinstance(each, URLPattern):
            yield (
                f"{space}{each.name}",
                re.sub(r"(?<=/)(?:([\w-]+?)(?:(?<!s)s)?/)?<.*?(\w+)>", _id, whole),
            )
        elif each.namespace != "admin":
            inner = f"{space}{each.namespace}:" if each.namespace else space
            yield from routes(each.url_patterns, whole, inner)


def _id(match: re.Match[str]) -> str:
    name = match[1] or match[2]
    return match[0].partition("<")[0] + _FIXED.get(name, f"{{{name}}}")
