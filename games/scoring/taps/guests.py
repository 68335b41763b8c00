"""Whom the guest box names. static/scoring/names.js holds the phone's copy."""

import re

from games.groups.players import known_players
from games.models import Group
from games.names import SEPARATOR

MOST_PARTS = 12  # of one player's name


def guests_in(group: Group, text: str) -> list[str]:
    """As `split_names`, but the group's own "Ortega y Gasset" stays one person."""
    joints = list(re.finditer(SEPARATOR, text, flags=re.I))
    starts = [0, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), len(text)]
    readings = [
        [text[start:end].strip() for end in ends[first : first + MOST_PARTS]]
        for first, start in enumerate(starts)
    ]
    known = known_players(group, list({name for each in readings for name in each[1:]}))
    names, first = [], 0
    while first < len(readings):
        longest = max((n for n, name in enumerate(readings[first]) if name in known), default=0)
        names.append(readings[first][longest])
        first += longest + 1
    return [name for name in names if name]
