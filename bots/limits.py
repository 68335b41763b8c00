"""Limits on bots, set above real use. docs/arena.md states them."""

NAME_LENGTH = 60
BOTS_PER_AUTHOR = 200  # not counting retired ones
UPLOADS_PER_DAY = 500
CHECKS_WAITING_PER_AUTHOR = 50
STORED_CHARACTERS_PER_AUTHOR = 200_000_000
