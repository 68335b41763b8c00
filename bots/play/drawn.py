"""Drawing the table for a page that waits on others' moves, so that it need not ask for it."""

from functools import lru_cache
from uuid import UUID

from django.template.loader import render_to_string

from bots.play.players import Player
from bots.play.scene import scene
from bots.play.table import Table, find_table


class Drawer:
    """Draws for one stream. Whenever it gives nothing, the page asks as it does when it polls."""

    def __init__(self, table: Table, player: Player, csrf_token: str) -> None:
        self._room_id, self._player, self._csrf_token = table.room.pk, player, csrf_token
        self._reached = _progress(table)

    def __call__(self, revision: int) -> dict[str, object] | None:
        table = _table_at(self._room_id, revision)
        if table is None:
            return None
        (match_id, seen), self._reached = self._reached, _progress(table)
        me = self._player.member_of(table)
        if not (me and table.is_live and table.in_play and match_id == table.room.match_id):
            return None
        movers = {event.seat for event in table.game.history[seen:]}
        if not movers or table.seat_of(me) in movers:  # a mover has the answer to the move
            return None
        context = scene(table, me) | {"csrf_token": self._csrf_token}
        markup = render_to_string("play/update.html", context)
        return {"revision": table.room.revision, "markup": markup}


@lru_cache(maxsize=16)
def _table_at(room_id: UUID, revision: int) -> Table | None:
    """Read once for all of a room's streams, which hear of a revision together."""
    return find_table(room_id)


def _progress(table: Table) -> tuple[UUID | None, int]:
    return table.room.match_id, len(table.match.moves) if table.match else 0
