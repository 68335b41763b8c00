"""Which game's rounds to take from a log of several games."""

from collections import Counter
from collections.abc import Iterable

from games.names import name_key
from games.transfer.sheets.reading import Reading, Refused, quote, quote_all
from games.transfer.sheets.words import plain
from games.words import figure, gettext, ngettext, pgettext

_OURS = {"palace", "shithead", "palaceshithead", "shitheadpalace"}
_ALL = "*"
_MOST_OFFERED = 200


def choose_games(played: Iterable[str], reading: Reading) -> set[str]:
    """The names to keep. The rest are reported as left out."""
    counts = Counter(played)
    games: dict[str, list[str]] = {}
    for name, _ in counts.most_common():
        games.setdefault(name_key(name), []).append(name)
    ours = [names[0] for names in games.values() if plain(names[0]).replace(" ", "") in _OURS]
    given = reading.answer("game")
    if given and given != _ALL and name_key(given) not in games:
        raise Refused(
            gettext("The file has no game called %(name)s. It has %(names)s.")
            % {"name": quote(given), "names": quote_all(counts)}
        )
    offered = [*ours, *(names[0] for names in games.values())][:_MOST_OFFERED]
    options = {name: name for name in offered if name}
    if given and given != _ALL:
        options.pop(games[name_key(given)][0], None)
        options[given] = games[name_key(given)][0]
    options[_ALL] = gettext("Every game in the file")
    if len(ours) == 1:
        text = pgettext("which board game", "Game")
    elif ours:
        text = gettext("Both Palace and Shithead are in the file. Which game is it?")
    else:
        text = gettext("No game called Palace or Shithead is in the file. Which game is it?")
    chosen = reading.require("game", text, options, ours[0] if len(ours) == 1 else None)
    kept = set(counts) if chosen == _ALL else set(games[name_key(chosen)])
    reading.say(
        gettext("Every game was taken.")
        if chosen == _ALL
        else gettext("The game is %(text)s.") % {"text": quote(chosen)}
    )
    for name, count in counts.items():
        if name not in kept:
            reason = (
                gettext("Another game: %(text)s.") % {"text": quote(name)}
                if name
                else gettext("No game is named.")
            )
            reading.leave_out(
                ngettext("%(count)s entry", "%(count)s entries", count) % {"count": figure(count)},
                reason,
            )
    return kept
