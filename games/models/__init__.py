from games.models.championships import Championship
from games.models.groups import Group, Key, Membership, Player, Role
from games.models.rounds import Change, Round, Seat, Session

__all__ = [
    "Championship",
    "Change",
    "Group",
    "Key",
    "Membership",
    "Player",
    "Role",
    "Round",
    "Seat",
    "Session",
]
