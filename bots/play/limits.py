"""Limits and quotas of games against bots. docs/limits.md states them."""

from datetime import timedelta

from games.engine import build

MAX_UNFINISHED = 50  # games of one player
MAX_GAMES_A_DAY = 1_000  # started by one player
ABANDONED_AFTER = timedelta(days=7)  # without a move

# Bots move until one of these is reached, and go on when the page next asks.
MOVES_AT_A_TIME = 200
SECONDS_AT_A_TIME = 0.4

# Playouts. Interpreted, the engine would keep the player waiting for this many.
_SLOWDOWN = 1 if build.STATUS == "compiled" else 20
HINT_PLAYOUTS = 12_000 // _SLOWDOWN
REVIEW_PLAYOUTS = 60_000 // _SLOWDOWN
