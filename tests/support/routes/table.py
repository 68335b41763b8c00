"""Who may do what: a row for each method of each page and API route."""

from tests.support.routes.world import SHEET

# "outsider" holds another group's admin key; "user" is signed in, and owns nothing.
ANYONE = {"stranger", "view", "score", "admin", "outsider", "author", "user"}
VIEW = {"view", "score", "admin"}
SCORE = {"score", "admin"}
ADMIN = {"admin"}
USERS = {"author", "user"}
AUTHOR = {"author"}
BEARERS = ANYONE - {"stranger"}
NOBODY = set()

GROUP = "/groups/{group}"
CHAMPIONSHIP = GROUP + "/championships/{championship}"
DESK = GROUP + "/championships/{night}/tables"
CLASS = "/tournaments/class/{class}"
SEASON = {"group": "{group}", "name": "Summer", "since": "2025-06-01", "until": "2025-08-31"}
ROUND = {"championship": "{championship}", "players": ["Ann", "Bob"], "loser": "Bob"}
FIELD = {"bots": ["random", "lowest"], "deals": 2}

# Methods, path, who may, and for the API a body that it accepts.
PAGES = [
    ("GET POST", "/", ANYONE),
    ("GET", "/healthz", ANYONE),
    ("GET", "/docs/", ANYONE),
    ("GET", "/docs/tutorial/", ANYONE),
    ("GET", "/admin/accounts/user/", NOBODY),
    ("GET POST", "/accounts/", USERS),
    ("GET POST", "/accounts/signup/", ANYONE),
    ("GET POST PUT", "/accounts/login/", ANYONE),
    ("POST", "/accounts/logout/", ANYONE),
    ("GET POST", "/accounts/password/", USERS),
    ("GET POST", "/accounts/reset/", ANYONE),
    ("GET POST", "/accounts/reset/MQ/expired/", ANYONE),
    ("GET", "/accounts/data.zip", USERS),
    ("GET POST", "/accounts/delete/", USERS),
    ("GET", "/invite/account/{unknown}/", ANYONE),
    ("GET", "/privacy/", ANYONE),
    ("POST", "/language/", ANYONE),
    ("POST", "/accounts/tokens/", USERS),
    ("POST", "/accounts/tokens/{token}/revoke/", AUTHOR),
    # The table
    ("GET", "/scores/", ANYONE),
    ("GET", "/ranking/", ANYONE),
    ("GET", "/worker.js", ANYONE),
    ("GET", "/release/any/scoring/scoring.js", ANYONE),
    ("GET", "/join/{view_key}/", ANYONE),
    ("GET", "/join/{unknown}/", NOBODY),
    ("GET POST", "/open/", ANYONE),
    ("GET", GROUP + "/", VIEW),
    ("GET", GROUP + "/poll/", VIEW),
    ("GET", GROUP + "/news/", VIEW),
    ("POST", GROUP + "/tap/", SCORE),
    ("POST", GROUP + "/casual/", SCORE),
    ("GET POST", GROUP + "/championships/new/", SCORE),
    ("GET POST", CHAMPIONSHIP + "/finish/", SCORE),
    ("GET POST", CHAMPIONSHIP + "/reopen/", SCORE),
    ("GET POST", CHAMPIONSHIP + "/walkover/", SCORE),
    ("GET", CHAMPIONSHIP + "/", VIEW),
    ("GET POST", CHAMPIONSHIP + "/edit/", SCORE),
    ("POST", CHAMPIONSHIP + "/delete/", ADMIN),
    ("POST", CHAMPIONSHIP + "/again/", SCORE),
    ("POST", CHAMPIONSHIP + "/resume/", SCORE),
    ("GET", GROUP + "/standings/", VIEW),
    ("GET", GROUP + "/history/", VIEW),
    ("GET", GROUP + "/changes/", VIEW),
    ("GET", GROUP + "/sessions/{session}/", VIEW),
    ("GET POST", GROUP + "/rounds/new/", SCORE),
    ("GET", GROUP + "/rounds/{round}/", VIEW),
    ("POST", GROUP + "/rounds/{round}/", SCORE),
    ("POST", GROUP + "/rounds/{round}/void/", SCORE),
    ("POST", GROUP + "/rounds/{round}/restore/", SCORE),
    ("GET", GROUP + "/players/{cy}/", VIEW),
    ("POST", GROUP + "/players/{cy}/", SCORE),
    ("POST", GROUP + "/me/", VIEW),
    ("GET POST", GROUP + "/players/{cy}/edit/", ADMIN),
    ("GET", GROUP + "/share/", VIEW),
    ("POST", GROUP + "/share/view/revoke/", ADMIN),
    ("GET", GROUP + "/more/", VIEW),
    ("POST", GROUP + "/more/", ADMIN),
    ("POST", GROUP + "/leave/", VIEW),
    ("GET POST", GROUP + "/delete/", ADMIN),
    ("GET", "/rules/", ANYONE),
    ("GET", GROUP + "/rules/", VIEW),
    ("POST", GROUP + "/rules/", ADMIN),
    # Form, summaries and shared results
    ("GET", GROUP + "/form/", VIEW),
    ("POST", GROUP + "/form/", ADMIN),
    ("GET", GROUP + "/form/holder/", VIEW),
    ("GET", GROUP + "/summaries/", VIEW),
    ("POST", GROUP + "/summaries/", SCORE),
    ("GET", GROUP + "/sessions/{session}/summary/", VIEW),
    ("GET", GROUP + "/years/{year}/", VIEW),
    ("GET", GROUP + "/seasons/{season}/", VIEW),
    ("POST", GROUP + "/seasons/{season}/", SCORE),
    ("GET", GROUP + "/seasons/{season}/summary/", VIEW),
    ("GET", GROUP + "/leagues/", VIEW),
    ("POST", GROUP + "/leagues/", SCORE),
    ("GET POST", GROUP + "/results/", VIEW),
    ("GET", GROUP + "/results/{share}/", VIEW),
    ("POST", GROUP + "/results/{share}/revoke/", SCORE),
    ("GET", "/result/{result}/", ANYONE),
    ("GET", "/result/{share}/", NOBODY),
    ("GET", "/result/{result}/picture.png", ANYONE),
    ("GET", "/result/{share}/picture.png", NOBODY),
    # Several tables. A night's own link is all that its page asks for.
    ("GET POST", "/night/", ANYONE),
    ("GET POST", GROUP + "/championships/new/tables/", SCORE),
    ("GET", DESK + "/", VIEW),
    ("POST", DESK + "/", SCORE),
    ("GET POST", DESK + "/swap/", SCORE),
    ("GET POST", DESK + "/keep/", SCORE),
    ("GET", DESK + "/seating/", VIEW),
    ("GET POST", DESK + "/codes/", SCORE),
    ("GET POST", DESK + "/regulars/", SCORE),
    ("GET", DESK + "/leave/", SCORE),
    ("GET", "/night/{links}/{wall}/wall/", ANYONE),
    ("GET POST", "/night/{links}/{sign_in}/in/", ANYONE),
    ("GET POST", "/night/{links}/{wus_own}/player/{wu}/", ANYONE),
    ("GET", "/night/{links}/{wus_seat}/seat/{wu}/", ANYONE),
    ("GET POST", "/night/{links}/{table_1}/table/1/", ANYONE),
    ("GET POST", "/night/{links}/{table_1}/table/2/", NOBODY),
    # Score sheets. Someone else's upload is answered as a closed preview, and stays as it is.
    ("GET POST", "/import/", ANYONE),
    ("GET POST", "/import/{upload}/", ANYONE),
    ("GET", "/import/{upload}/progress/", ANYONE),
    ("GET POST", GROUP + "/import/", ADMIN),
    ("GET POST", GROUP + "/import/{upload}/", ADMIN),
    ("GET POST", GROUP + "/imports/{import}/undo/", ADMIN),
    ("GET", GROUP + "/export/", VIEW),
    ("GET", GROUP + "/export.csv", VIEW),
    ("GET", GROUP + "/export.json", VIEW),
    # Bots
    ("GET", "/bots/", ANYONE),
    ("GET POST", "/bots/new/", USERS),
    ("GET", "/bots/{bot}/", ANYONE),
    ("GET POST", "/bots/{bot}/upload/", AUTHOR),
    *(("POST", f"/bots/new/{rest}/", USERS) for rest in ["draft", "try"]),
    *(("POST", f"/bots/{{bot}}/upload/{rest}/", AUTHOR) for rest in ["draft", "try"]),
    *(("GET", f"/bots/trials/{{trial}}/{rest}", AUTHOR) for rest in ["", "failed/"]),
    ("GET", "/bots/{bot}/versions/1/changes/", AUTHOR),
    ("POST", "/bots/{bot}/settings/", AUTHOR),
    ("GET", "/bots/{bot}/versions/1/", ANYONE),
    ("GET", "/bots/{bot}/versions/1/source.py", AUTHOR),
    ("GET", "/bots/{compiled}/versions/1/bot.wasm", AUTHOR),
    # A person's game
    ("GET POST", "/play/", ANYONE),
    ("GET POST", "/play/{match}/", AUTHOR),
    ("POST", "/play/{match}/give-up/", AUTHOR),
    ("GET", "/play/{match}/replay/", NOBODY),
    ("GET", "/play/{match}/record.jsonl", NOBODY),
    ("GET", "/play/{ended_match}/replay/", ANYONE),
    ("GET", "/play/{ended_match}/record.jsonl", ANYONE),
    # Rooms. The author is the host of this one.
    ("GET POST", "/rooms/", ANYONE),
    ("POST", "/rooms/new/", ANYONE),
    ("GET POST", "/rooms/join/{code}/", ANYONE),
    ("GET POST", "/rooms/invite/{seat_pass}/", ANYONE),
    ("GET POST", "/rooms/invite/{unknown}/", NOBODY),
    *(("GET POST", f"/rooms/{{room}}/{rest}", AUTHOR) for rest in ["", "settings/"]),
    *(("GET", f"/rooms/{{room}}/{rest}/", AUTHOR) for rest in ["news", "seat", "last-game"]),
    *(("POST", f"/rooms/{{room}}/{rest}/", AUTHOR) for rest in ["bots", "name"]),
    ("GET POST", GROUP + "/online/", SCORE),
    # Tournaments
    ("GET", "/tournaments/", ANYONE),
    ("GET POST", "/tournaments/new/", USERS),
    ("GET POST", "/tournaments/open/", USERS),
    ("POST", "/tournaments/challenge/{bot}/", USERS),
    ("GET", "/tournaments/{finished}/", ANYONE),
    ("GET", "/tournaments/{unfinished}/", ANYONE),
    ("GET", "/tournaments/{open}/", ANYONE),
    ("GET", "/tournaments/{finished}/standings.csv", ANYONE),
    ("POST", "/tournaments/{open}/start/", AUTHOR),
    ("POST", "/tournaments/{unfinished}/cancel/", AUTHOR),
    ("POST", "/tournaments/{finished}/again/", AUTHOR),
    ("POST", "/tournaments/{open}/new-invite/", AUTHOR),
    ("POST", "/tournaments/{open}/enter/{spare}/", AUTHOR),
    ("POST", "/tournaments/{open}/withdraw/{bot}/", AUTHOR),
    ("GET POST", "/tournaments/{open}/change/", AUTHOR),
    ("POST", "/tournaments/{finished}/privacy/", AUTHOR),
    ("POST", "/tournaments/{called_off}/reopen/", AUTHOR),
    ("POST", "/tournaments/{finished}/next-round/", AUTHOR),
    *(
        ("GET", f"/tournaments/{{private}}/{rest}", AUTHOR)
        for rest in ["series/", "series.csv", "sources/0/", "sources.zip", "similar/"]
    ),
    *(
        ("GET", f"/tournaments/{{{tournament}}}/games{rest}", who)
        for tournament, who in [("finished", ANYONE), ("unfinished", NOBODY)]
        for rest in ["/", ".jsonl", "/0.jsonl", "/0/0/", "/0/0.jsonl"]
    ),
    ("GET", "/tournaments/{finished}/reviews/0/", AUTHOR),
    ("GET", "/tournaments/{unfinished}/reviews/0/", NOBODY),
    ("GET", "/invite/{invite}/", ANYONE),
    # Classes. What a student may do is in tests/tournaments/classes.
    ("GET POST", "/tournaments/class/new/", USERS),
    ("GET", "/invite/class/{class_link}/", ANYONE),
    ("GET POST", "/tournaments/class/join/{pupil}/", NOBODY),
    ("GET POST", "/accounts/signup/student/{pupil}/", ANYONE),
    *(("GET", f"{CLASS}/{page}", AUTHOR) for page in ("", "marks.csv", "links.csv")),
    *(("GET POST", f"{CLASS}/{page}/", AUTHOR) for page in ("change", "roster")),
    *(
        ("POST", f"{CLASS}/{action}/", AUTHOR)
        for action in (
            "delete",
            "organisers",
            "organisers/{colleague}/remove",
            "add-round",
            "entry",
        )
    ),
    ("GET POST", CLASS + "/students/{absentee}/", AUTHOR),
    *(
        ("POST", CLASS + f"/students/{{pupil}}/{action}/", AUTHOR)
        for action in ("new-link", "remove", "end-extension")
    ),
    ("GET", CLASS + "/rounds/{class_round}/", AUTHOR),
    ("GET", CLASS + "/rounds/{class_round}/similar/", AUTHOR),
    ("GET POST", CLASS + "/rounds/{class_round}/change/", AUTHOR),
    *(
        ("POST", CLASS + f"/rounds/{{class_round}}/{action}/", AUTHOR)
        for action in ("close", "remove", "again", "practice")
    ),
    ("GET", "/ladder/", ANYONE),
    ("POST", "/ladder/enter/{spare}/", AUTHOR),
    ("POST", "/ladder/leave/{bot}/", AUTHOR),
]

API = [
    ("GET", "/", ANYONE),
    ("GET", "/schema/", ANYONE),
    # The table. A list holds only what its caller may see.
    ("GET", "/groups/", BEARERS),
    ("POST", "/groups/", ANYONE, {"name": "New", "players": ["Ann"]}),
    ("POST", "/groups/join/", USERS, {"key": "{view_key}"}),
    ("GET", GROUP + "/", VIEW),
    ("PATCH", GROUP + "/", SCORE, {"current": None}),
    ("PATCH DELETE", GROUP + "/", ADMIN, {"name": "Renamed"}),
    ("GET", GROUP + "/changes/", VIEW),
    ("GET", GROUP + "/keys/", VIEW),
    ("POST", GROUP + "/leave/", NOBODY),
    ("POST", GROUP + "/revoke/", ADMIN, {"role": "view"}),
    ("GET", GROUP + "/standings/", VIEW),
    ("GET", "/players/", BEARERS),
    ("POST", "/players/", SCORE, {"group": "{group}", "name": "Eve"}),
    ("GET", "/players/{cy}/", VIEW),
    ("PATCH", "/players/{cy}/", SCORE, {"seated": False}),
    ("PATCH", "/players/{cy}/", ADMIN, {"name": "Cyril"}),
    ("GET", "/players/{cy}/career/", VIEW),
    ("POST", "/players/{cy}/merge/", ADMIN, {"into": "{di}"}),
    ("GET", "/championships/", BEARERS),
    ("POST", "/championships/", SCORE, {"group": "{group}", "rule": "fewest_losses", "target": 5}),
    ("GET", "/championships/{championship}/", VIEW),
    ("PATCH", "/championships/{championship}/", SCORE, {"target": 12}),
    ("DELETE", "/championships/{championship}/", ADMIN),
    ("POST DELETE", "/championships/{championship}/finish/", SCORE),
    ("POST", "/championships/{tied}/walkover/", SCORE, {"player": "Ann"}),
    ("POST", "/championships/{tied}/walkover/undo/", SCORE, {"player": "Ann"}),
    ("GET", "/championships/{championship}/standings/", VIEW),
    ("GET POST", "/championships/{unseated}/links/", SCORE),
    ("GET", "/championships/{unseated}/heats/", VIEW),
    ("POST", "/championships/{unseated}/heats/", SCORE),
    ("DELETE", "/championships/{night}/heats/1/", SCORE),
    ("POST", "/championships/{night}/heats/1/swap/", SCORE, {"players": ["{at_1}", "{at_2}"]}),
    ("GET", "/championships/{night}/present/", VIEW),
    ("PUT", "/championships/{night}/present/", SCORE, {"players": ["Wu", "Xi"]}),
    ("GET", GROUP + "/form/", VIEW),
    ("GET", GROUP + "/years/", VIEW),
    ("GET", GROUP + "/years/{year}/", VIEW),
    ("GET", "/sessions/{session}/summary/", VIEW),
    ("GET", "/seasons/", BEARERS),
    ("POST", "/seasons/", SCORE, SEASON),
    ("GET", "/seasons/{season}/", VIEW),
    ("PATCH DELETE", "/seasons/{season}/", SCORE, {"name": "Spring"}),
    ("GET", "/seasons/{season}/summary/", VIEW),
    ("GET", "/seasons/{season}/league/", VIEW),
    ("GET", "/shares/", BEARERS),
    ("POST", "/shares/", VIEW, {"group": "{group}", "year": "{year}"}),
    ("GET", "/shares/{share}/", VIEW),
    ("DELETE", "/shares/{share}/", SCORE),
    ("GET", "/sessions/", BEARERS),
    ("GET", "/sessions/{session}/", VIEW),
    ("GET", "/sessions/{session}/standings/", VIEW),
    ("GET", "/rounds/", BEARERS),
    ("POST", "/rounds/", SCORE, ROUND),
    ("POST", "/rounds/", SCORE, ROUND | {"id": "{round}"}),
    ("GET", "/rounds/{round}/", VIEW),
    ("PATCH DELETE", "/rounds/{round}/", SCORE, {"players": ["Ann", "Bob"], "loser": "Bob"}),
    ("POST", "/rounds/{round}/restore/", SCORE),
    ("GET", "/presets/", ANYONE),
    ("GET", "/presets/race/", ANYONE),
    ("GET", GROUP + "/house-rules/", VIEW),
    ("PUT DELETE", GROUP + "/house-rules/", ADMIN, {"rules": "race"}),
    # Score sheets
    ("POST", "/imports/", ANYONE, {"text": SHEET}),
    ("GET POST", GROUP + "/imports/", ADMIN, {"text": SHEET}),
    ("POST", GROUP + "/imports/preview/", ADMIN, {"text": SHEET}),
    ("GET DELETE", GROUP + "/imports/{import}/", ADMIN),
    ("GET", GROUP + "/export/csv/", VIEW),
    ("GET", GROUP + "/export/json/", VIEW),
    # Bots
    ("GET", "/bots/", ANYONE),
    ("POST", "/bots/", USERS, {"name": "new", "source": "pass"}),
    ("GET", "/bots/{bot}/", ANYONE),
    ("PATCH", "/bots/{bot}/", AUTHOR, {"published": True}),
    ("GET", "/bots/{bot}/versions/", ANYONE),
    ("GET", "/bots/{bot}/versions/1/", AUTHOR),
    ("GET", "/bots/{compiled}/versions/1/bot.wasm", AUTHOR),
    ("GET", "/bots/{bot}/versions/1/failures/", AUTHOR),
    # Rooms. No key or user's token stands for a seat's: tests/bots/rooms/friends bears those.
    ("POST", "/rooms/", ANYONE, {"name": "Ann"}),
    ("POST", "/rooms/", SCORE, {"name": "Ann", "group": "{group}"}),
    ("POST", "/rooms/", SCORE, {"name": "Ann", "championship": "{championship}"}),
    ("POST", "/rooms/join/", ANYONE, {"name": "Bo", "code": "{code}"}),
    ("GET PATCH", "/rooms/{room}/", NOBODY),
    ("DELETE", "/rooms/{room}/members/1/", NOBODY),
    *(("GET", f"/rooms/{{room}}/{rest}/", NOBODY) for rest in ["news", "hint", "review"]),
    *(
        ("POST", f"/rooms/{{room}}/{rest}/", NOBODY)
        for rest in [
            *("deal", "moves", "bots", "members/1/stand-in", "code", "back", "host"),
            *("give-up", "name", "reactions", "link", "leave"),
            *("sit-out", "sit-in", "members/1/sit-out"),
        ]
    ),
    ("GET", "/bots/{bot}/versions/1/tournaments/", ANYONE),
    # Tournaments
    ("GET", "/tournaments/", ANYONE),
    ("POST", "/tournaments/", USERS, FIELD),
    ("POST", "/tournaments/estimate/", USERS, FIELD),
    ("GET", "/tournaments/{finished}/", ANYONE),
    ("GET", "/tournaments/{unfinished}/", ANYONE),
    ("GET", "/tournaments/{open}/", ANYONE),
    ("GET", "/tournaments/{finished}/standings.csv", ANYONE),
    ("POST", "/tournaments/{open}/start/", AUTHOR),
    ("POST", "/tournaments/{unfinished}/cancel/", AUTHOR),
    ("POST", "/tournaments/{finished}/again/", AUTHOR),
    ("POST", "/tournaments/{open}/new-invite/", AUTHOR),
    ("POST", "/tournaments/{open}/entries/", AUTHOR, {"bot": "{spare}"}),
    ("DELETE", "/tournaments/{open}/entries/{bot}/", AUTHOR),
    *(
        ("PATCH", f"/tournaments/{{{which}}}/", AUTHOR)
        for which in ["open", "unfinished", "finished"]
    ),
    ("POST", "/tournaments/{called_off}/reopen/", AUTHOR),
    ("POST", "/tournaments/{finished}/next-round/", AUTHOR),
    *(
        ("GET", f"/tournaments/{{private}}/{rest}", AUTHOR)
        for rest in ["series/", "series.csv", "sources/0/", "sources.zip", "similar/"]
    ),
    *(
        ("GET", f"/tournaments/{{{tournament}}}/{rest}", who)
        for tournament, who in [("finished", ANYONE), ("unfinished", NOBODY)]
        for rest in ["records/", "games/", "games/0/0/"]
    ),
    ("GET", "/ladder/", ANYONE),
    ("POST", "/ladder/entries/", AUTHOR, {"bot": "{spare}"}),
    ("DELETE", "/ladder/entries/{bot}/", AUTHOR),
]
