"""The plays XML of BoardGameGeek."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from games.transfer.sheets.apps.plays import Participant, Play, play_label, read_plays
from games.transfer.sheets.reading import Reading, Refused, quote
from games.words import figure
from games.words import gettext as _


def read_bgg(text: str, reading: Reading) -> None:
    if "using_the_xml_api" in text[:100]:
        raise Refused(
            _("BoardGameGeek refused this request. Sign in there, and save the page again.")
        )
    try:
        root = ElementTree.fromstring(text.strip())
    except ParseError as error:
        raise Refused(_("The XML is damaged: %(why)s.") % {"why": error}) from None
    except DefusedXmlException:
        raise Refused(_("The XML defines entities, which a plays file never does.")) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag != "plays":
        raise Refused(
            _("This is %(text)s, not BoardGameGeek's plays. Save a sheet as CSV.")
            % {"text": quote(root.tag)}
        )
    reading.say(_("BoardGameGeek's plays XML."))
    entries = list(enumerate(root.findall("play"), 1))
    if (total := _whole(root.get("total", ""))) > len(entries):
        reading.say(
            _("This page holds %(count)s of %(total)s plays: import the others too.")
            % {"count": figure(len(entries)), "total": figure(total)}
        )
    # The site lists the newest first, and only the ids tell the order within a day.
    entries.sort(key=lambda entry: _whole(entry[1].get("id", "")))
    label = play_label()
    read_plays([_play(label % {"number": number}, play) for number, play in entries], reading)


def _play(where: str, play: Element) -> Play:
    item = play.find("item")
    seats = []
    for player in play.findall("players/player"):
        name = player.get("name", "").strip() or player.get("username", "").strip()
        anonymous = name.lower() in ("", "anonymous player")
        seats.append(
            Participant(name or "Anonymous player", _flag(player, "win"), anonymous=anonymous)
        )
    excluded = ""
    if _flag(play, "incomplete"):
        excluded = _("It is marked as incomplete.")
    elif _flag(play, "nowinstats"):
        excluded = _("It is marked as not counting for wins.")
    game = "" if item is None else item.get("name", "").strip()
    times = _whole(play.get("quantity", "")) or 1
    when, id_ = play.get("date", "").strip(), _whole(play.get("id", ""))
    return Play(where, game, when, seats, excluded, times, f"bgg:{id_}" if id_ else "")


def _flag(element: Element, name: str) -> bool:
    return element.get(name, "").strip().lower() in ("1", "1.0", "true")


def _whole(text: str) -> int:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 15 else 0
