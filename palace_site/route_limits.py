"""What each route may take: the size of its body, its rate limit, and its thread pool."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache

from bots.sandbox.limits import MAX_MODULE_BYTES
from games.transfer.sheets.limits import MAX_EXPORT_BYTES
from games.words import gettext_noop

# Each body limit holds the most that its routes accept, escaped.
KIB, MIB = 1 << 10, 1 << 20
ROSTER = 1 * MIB  # a thousand names
SOURCE = 2 * MIB  # a bot, in which JSON may spend six bytes on one
UPLOAD = SOURCE + MAX_MODULE_BYTES  # a module, beside whatever the editor holds
CLASS_LIST = 2 * MIB  # a class's roster, with the rest of its form
ANSWERS = 4 * MIB  # to a sheet's questions, with its players' names
SHEET = MAX_EXPORT_BYTES + ANSWERS

# Taps have their own threads, and so has each slow kind of request.
THREADS = {
    "taps": 4,
    "quick": 4,
    "passwords": 2,
    "files": 2,
    "play": 2,
    "hints": 1,
    "replays": 2,
    "pictures": 1,
}


@dataclass(frozen=True)
class Rate:
    """For one address, which may be a class or a club. Routes that share a `Rate` share a count."""

    what: str
    an_hour: int
    costly_to_read: bool = False  # so that GET counts too
    misses_only: bool = False  # only what is answered 404 counts, but then all is refused


@dataclass(frozen=True)
class Limits:
    rate: Rate = Rate(gettext_noop("changes"), 60_000)
    body: int = 64 * KIB
    pool: str = "quick"
    post_pool: str = ""  # if a POST has another

    def pool_for(self, method: str, query: str) -> str:
        if self.pool == "play" and ("hint=" in query or "review=" in query):
            return "hints"
        return self.post_pool if self.post_pool and method == "POST" else self.pool


GROUPS = Rate(gettext_noop("new groups"), 600)
ROUNDS = Rate(gettext_noop("rounds and taps"), 30_000)
SHEETS = Rate(gettext_noop("sheet uploads"), 600)
PREVIEWS = Rate(gettext_noop("sheet previews"), 3_000, costly_to_read=True)
EXPORTS = Rate(gettext_noop("exports"), 1_000, costly_to_read=True)
PICTURES = Rate(gettext_noop("requests for pictures"), 3_000, costly_to_read=True)
GUESSES = Rate(
    gettext_noop("wrong guesses at room codes"), 100, costly_to_read=True, misses_only=True
)
DIFFERENCES = Rate("comparisons of versions", 3_000, costly_to_read=True)
TOURNAMENTS = Rate("new tournaments", 2_000)
PASSWORDS = Rate(gettext_noop("changes of password or email"), 300)

# By the names of routes, in which * stands for anything. The first row that fits is used.
ROUTES = {
    # Accounts. Hashing a password takes half a second, and sending an email longer.
    "accounts:signup": Limits(Rate(gettext_noop("new accounts"), 200), post_pool="passwords"),
    "accounts:class-signup": Limits(
        Rate(gettext_noop("sign-ups by class links"), 3_000), post_pool="passwords"
    ),
    "accounts:reset": Limits(Rate(gettext_noop("password resets"), 30), post_pool="passwords"),
    "accounts:login admin:login": Limits(
        Rate(gettext_noop("sign-ins"), 1_000), post_pool="passwords"
    ),
    "accounts:password accounts:account accounts:delete": Limits(PASSWORDS, post_pool="passwords"),
    "accounts:data": Limits(
        Rate(gettext_noop("downloads of an account's data"), 100, costly_to_read=True), pool="files"
    ),
    "accounts:*": Limits(post_pool="passwords"),
    # Keeping score
    "games:home api:group-list nights:start": Limits(GROUPS, ROSTER),
    "games:championship_new api:championship-list": Limits(body=ROSTER),
    "games:tap": Limits(ROUNDS, pool="taps"),
    "games:round_new": Limits(ROUNDS),
    "api:round-list": Limits(ROUNDS, post_pool="taps"),
    "games:poll healthz": Limits(pool="taps"),
    "nights:new nights:desk nights:regulars api:heat-list api:heat-present": Limits(body=ROSTER),
    "nights:table": Limits(post_pool="taps"),
    "summaries:picture": Limits(PICTURES, pool="pictures"),
    # Importing and exporting
    "api:import-new": Limits(GROUPS, SHEET, "files"),
    "imports:new imports:start api:import-list api:import-preview": Limits(SHEETS, SHEET, "files"),
    "imports:new-preview imports:preview": Limits(PREVIEWS, ANSWERS, "files"),
    "imports:undo api:import-*": Limits(pool="files"),
    "imports:export-* api:export-*": Limits(EXPORTS, pool="files"),
    # Rooms
    "rooms:start": Limits(Rate(gettext_noop("new games"), 3_000), pool="play"),
    "rooms:open rooms:online api:rooms": Limits(Rate(gettext_noop("new rooms"), 600), pool="play"),
    "rooms:find rooms:join api:room-join": Limits(GUESSES, pool="play"),
    "api:room-hint api:room-review": Limits(pool="hints"),
    "rooms:* api:room*": Limits(pool="play"),
    # The arena
    "bots:new bots:upload api:bots": Limits(Rate("bot uploads", 2_000), UPLOAD),
    "bots:new-draft bots:draft": Limits(Rate("saves of drafts", 60_000), SOURCE),
    "trials:new trials:start": Limits(Rate("trials of drafts", 6_000), UPLOAD),
    "bots:changes": Limits(DIFFERENCES, pool="files"),
    "tournaments:new tournaments:open tournaments:challenge tournaments:again": Limits(TOURNAMENTS),
    "api:tournaments api:tournament-again": Limits(TOURNAMENTS),
    "tournaments:similar api:tournament-similar": Limits(pool="files"),
    "tournaments:sources-zip api:tournament-sources-zip": Limits(pool="files"),
    "tournaments:replay trials:replay": Limits(pool="replays"),  # an author's waits for its graph
    "classes:new classes:roster": Limits(Rate("uploads of rosters", 300), CLASS_LIST, "files"),
    "classes:marks classes:links classes:similar": Limits(EXPORTS, pool="files"),
    "classes:practise": Limits(TOURNAMENTS),
    "*": Limits(),
}


@cache
def limits_of(route: str) -> Limits:
    return next(
        limits
        for patterns, limits in ROUTES.items()
        if any(fnmatchcase(route, pattern) for pattern in patterns.split())
    )
