"""What a bot printed in a game on the site. Only its author reads it."""

from bots.models import Visitor
from tournaments.arena.printouts import Printout, read_printed
from tournaments.queries.games import Games


def printed_for(reader: Visitor, games: Games, block: int, game: int) -> Printout:
    """It takes `Games`, which exist only once the deals are no longer in play."""
    if not reader.is_authenticated:
        return Printout([])
    authors = games.tournament.entrants.values_list("bot__author", flat=True)
    own = [entrant for entrant, author in enumerate(authors) if author == reader.pk]
    stored = games.tournament.blocks.filter(index=block).values_list("printed", flat=True)
    return read_printed(bytes(stored.get()), game, own) if own else Printout([])
