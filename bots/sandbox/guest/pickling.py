"""A bot's views and samples hold its allowance, which stays behind when they are copied."""

from weakref import WeakValueDictionary

from games.engine import Allowance

_by_id: WeakValueDictionary[int, Allowance] = WeakValueDictionary()


def pickled(allowance: Allowance) -> tuple[object, ...]:
    """For `__reduce__`: a copy draws on the same budget here, and on its own in another process."""
    _by_id[id(allowance)] = allowance
    return _find, (id(allowance),)


def _find(number: int) -> Allowance:
    return _by_id.get(number) or Allowance()
