from itertools import count
from uuid import UUID

from games.models import Championship


def sequel_id(championship: Championship) -> UUID:
    """The id of what Play again will start, so that phones with no signal start the same one.

    Its last eight digits count up, which a phone can do for itself from there on.
    """
    high, low = divmod(championship.pk.int, 2**32)
    ids = (UUID(int=high << 32 | (low + step) % 2**32) for step in count(1))
    return next(pk for pk in ids if not Championship.objects.filter(pk=pk).exists())
