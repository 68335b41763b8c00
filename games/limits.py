"""Limits and quotas of the table. docs/limits.md states them."""

from datetime import date, timedelta

from games.words import gettext_noop

MAX_TITLE = 80  # of a group or a championship; games.names holds the limit for people
LOSER_TITLE, MAX_LOSER_TITLE = gettext_noop("Palace loser"), 40  # its usual name, and the longest
MAX_SEASONS = 1_000
MAX_BEST = 1_000  # of the nights that count for each player in a league
MAX_HOUSE_NOTES = 4_000  # characters
MAX_PLAYERS = 1_000
MAX_ROUNDS = 500_000  # in a group, voided ones included
MAX_CHAMPIONSHIPS = 20_000
MAX_TARGET = 10_000
MAX_CHAMPIONSHIP_ROUNDS = 20_000  # draws and playoffs can outlast any target
MAX_HEATS = 100  # agreed ones; a playoff may add more
MAX_PRESENT = 300  # in one heat
SMALLEST_TABLE_SIZE, LARGEST_TABLE_SIZE = 3, 6  # what the organiser may choose
MAX_TABLES = MAX_PRESENT // SMALLEST_TABLE_SIZE  # in an agreed heat
MAX_CHANGES = 100_000  # the log keeps this many entries, dropping the oldest
MAX_KEYS_IN_BROWSER = 300  # a browser forgets the oldest
MAX_PASTED = 4_000  # characters, in a message that holds a link
MAX_SAVED_GROUPS = 30  # that a phone keeps for no signal; saved-boards.js has the same number
MAX_BIGGEST_LOSERS = 3  # if more are level, nobody stands out; evening.js has the same number
EARLIEST_DATE = date(1900, 1, 1)
LATEST_DATE = date(9000, 12, 31)

SESSION_BREAK = timedelta(hours=6)  # a longer pause between rounds starts a new session
JUST_NOW = timedelta(seconds=5)  # a round that is older than this on arrival has waited
UNDO_WINDOW = timedelta(hours=1)  # an older round is voided from its own page
# How near in time another phone's equal round must be for the page to ask; and how near, if the
# phone had not been shown that round.
LOOKALIKE_WINDOW = timedelta(seconds=60)
UNSEEN_LOOKALIKE_WINDOW = timedelta(minutes=10)
RECEIPT_LIFE = timedelta(days=90)
