"""The words that people put in score sheets, in English and a few neighbouring languages."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from games.transfer.sheets.spelled_dates import is_weekday, spell


class Role(StrEnum):
    """What a column holds."""

    DATE = "date"
    DAY = "day"
    MONTH = "month"
    YEAR = "year"
    ROUND = "round"
    GAME = "game"
    PLAYER = "player"
    PLAYERS = "players"
    LOSER = "loser"
    WINNER = "winner"
    ORDER = "order"
    PLACE = "place"
    RESULT = "result"
    SCORE = "score"
    TOTAL = "total"
    IGNORE = "ignore"


ENDS = (Role.LOSER, Role.WINNER)
LISTS = (Role.PLAYER, Role.PLAYERS)
RESULTS = (Role.PLACE, Role.RESULT, Role.SCORE, *ENDS)


class Mark(StrEnum):
    """What a cell says of one player in one round."""

    LOST = "lost"
    WON = "won"
    PLAYED = "played"
    ABSENT = "absent"
    SKIP = "skip"


def _words(text: str) -> list[str]:
    return [word.replace("_", " ") for word in text.split()]


OTHERS = _words(
    "others other_players the_others also also_played also_playing also_there also_present rest "
    "the_rest everyone_else andere opponent opponents against vs versus gegner tegenstander "
    "otros autres adversaire"
)
_HEADINGS = {
    Role.DATE: "date dates datum dato fecha data when played_on date_played play_date game_date "
    "timestamp datetime date_time night evening spieltag",
    Role.DAY: "day tag dag jour dia",
    Role.MONTH: "month monat maand mois mes",
    Role.YEAR: "year jahr jaar annee ano",
    Role.ROUND: "# round rounds rnd runde ronde ronda hand deal match no nr num number n id index "
    "partie partida manche play lfd uuid playid gameid matchid session sitting week "
    "table tisch abend mesa sesion seance spielabend",
    Role.GAME: "game spiel spel spil jeu juego game_name",
    Role.PLAYER: "player name who person player_name spieler speler spiller joueur jugador nom "
    "nombre naam navn seat user user_name nickname",
    Role.PLAYERS: "players names participants who_played played_by playing present attendees "
    "people mitspieler teilnehmer spelers spillere joueurs jugadores "
    "participantes presents anwesend",
    Role.LOSER: "loser losers looser lost loss lose who_lost lost_by is_loser shithead shit_head "
    "last last_place verlierer verloren verliezer taper forlorare perdant perdedor "
    "perdants perdante perdedores perdedora perdio a_perdu qui_a_perdu quien_perdio letzter "
    "dernier ultimo rote_laterne farolillo_rojo lanterne_rouge",
    Role.WINNER: "winner winners won win who_won won_by is_winner first_out gewinner sieger "
    "gewonnen winnaar vinder vinnare gagnant ganador gagnants gagnante vainqueur a_gagne "
    "qui_a_gagne ganadores ganadora vencedor quien_gano",
    Role.ORDER: "order finishing_order finish_order ranking reihenfolge orden ordre classement",
    Role.PLACE: "place position pos rank finish finished placing placement finishing_position "
    "finishing_place platz rang plaats puesto posicion platzierung",
    Role.RESULT: "result results outcome status ergebnis resultat resultado uitslag w_l",
    Role.SCORE: "score scores points pts punkte punten point puntos",
    Role.TOTAL: "total totals subtotal sub_total grand_total sum summe gesamt totaal totalt i_alt "
    "σ ∑ count times tally losses wins games games_played rounds_played average avg mean % percent "
    "percentage rate ratio loss_rate win_rate check checksum overall niederlagen siege "
    "derrotas victorias defaites victoires somme moyenne promedio totaux totales",
    Role.IGNORE: "note notes comment comments remark remarks notiz notizen kommentar bemerkung "
    "bemerkungen opmerking notas location venue where ort host dealer time zeit uhrzeit duration "
    "minutes weekday day_of_week wochentag rules variant championship season your_name "
    "draw tie drawn unentschieden remis empate egalite match_nul nota comentario comentarios "
    "observaciones lugar hora duracion remarque remarques commentaire commentaires lieu heure "
    "duree",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in _words(words)}
_ROLES |= dict.fromkeys(OTHERS, Role.PLAYERS)  # beside the player whom the row is about
_ROLES |= {word.replace(" ", ""): role for word, role in _ROLES.items() if len(word) > 5}
_COUNTING = re.compile(
    r"^(?:number of|no of|nr of|num|#|%|count of|total|sum of|anzahl|times|games|rounds) (?!\d)"
    r"| (?:count|%|percentage|rate|ratio)$"
)
_NUMBERING = re.compile(r"(\w+) (?:#|no|nr|num|number|u*id)|(?:lfd|laufende) (nr|nummer)")
_FILLERS = _words(
    "name names of the round game match session s biggest list all in was is were this our who "
    "tonight today tonights todays came finished ended up as became which wer der die war hat"
)
_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")  # a spreadsheet's, such as #REF!
_SEAT = re.compile(
    r"(?:player|p|seat|team|name|spieler|joueur|jugador) ?(?:#? ?\d{1,2}|(?<= )(?:[a-h]|one|two))"
    r"(?: name)?|home|away|white|black"
)
_ORDINAL = re.compile(
    r"(?:(?:place|platz|rank|pos|position|#) ?)?(\d{1,2})(?:st|nd|rd|th|e|er|o|a)?"
    r"(?: (?:place|platz|out))?"
)
_ORDINAL_WORDS = [
    "first erster erste premier primero eerste",
    "second runner_up zweiter zweite deuxieme segundo tweede",
    "third dritter dritte troisieme tercero derde",
    "fourth vierter vierte quatrieme cuarto vierde",
    "fifth funfter funfte cinquieme quinto vijfde",
    *_words("sixth seventh eighth ninth tenth eleventh twelfth"),
]
_ORDINALS = {word: at for at, words in enumerate(_ORDINAL_WORDS, 1) for word in _words(words)}

_MARKS = {
    Mark.LOST: "l lost loss lose loses loser looser last last_place shithead sh 💩 verloren "
    "verlierer perdu letzter letzte dernier último laatste perdant perdante défaite perdedor "
    "perdedora perdió perdio perdido pierde derrota niederlage",
    Mark.WON: "w won win wins winner 🏆 👑 gewonnen gewinner sieger sieg gagné gagnant "
    "gagnante vainqueur ganó ganado ganador ganadora",
    Mark.PLAYED: "played present safe draw drew tie tied unentschieden gespielt joué présent jugó "
    "jugado presente empate égalité",
    Mark.ABSENT: "- -- --- – — − . / n/a na absent abs away dnp sat_out abwesend ausente absente",
}
MARKS = {word: mark for mark, words in _MARKS.items() for word in _words(words)} | {"": Mark.ABSENT}
_SIGNS = {*MARKS, *_words("x o p y n yes no ja nein true false wahr falsch")}
YES = _words("1 x y yes true ja j oui si wahr ✓ ✔ ✅ ☑ ☒")
NO = [*_words("0 n no false nein non falsch faux ☐ - – —"), ""]
DRAWS = _words("draw drew drawn tie tied unentschieden remis empate égalité nul match_nul")
NOBODY = {*DRAWS, *_words("- -- – — none nobody no_one n/a niemand keiner nadie personne"), ""}
DITTO = {'"', "''", "〃", "”", "“", "„", "ditto", "same", "^"}
# Words of the remarks that people write beside a round, and of nobody's name.
_REMARKS = _words(
    "rematch revenge replay game games round again close good great epic fun quick long first "
    "time one new deck cards rules birthday christmas xmas holiday night cheated cheating "
    "lost won was were is has had so too very what no not with at in on we gg lol wow ouch "
    "loser winner shithead decks drunk late final decider comeback revanche knapp wieder "
    "same ditto everyone everybody all others cancelled canceled january february march "
    "september october november december monday tuesday wednesday thursday friday saturday sunday"
)
WINNING = re.compile(
    r"\b(?:wins?|winners?|won|victor\w*|sieg\w*|gewinn\w*|gewonnen"
    r"|victoires?|gagn\w+|vainqueurs?|ganad\w+)\b",
    re.I,
)
LOSING_FIRST = re.compile(
    r"\b(?:los[et]r?s?|last|worst) (?:first|to)\b|\b1 ?(?:[=:]|is) ?(?:the )?(?:los|last|worst)",
    re.I,
)
LOSERS = re.compile(r"\b(?:losers|losses|shitheads|who lost|verlierer|perdedores|perdants)\b", re.I)
POINTS = re.compile(r"\b(?:points|pts|punkte|puntos)\b", re.I)
PLACES = re.compile(r"\b(?:plac(?:e|ing)s?|positions?|ranks?|finish\w*|pl[aä]tz|average)\b", re.I)
MEASURE = re.compile(  # headings of what else gets counted or ticked beside the players
    r"\?|\b(?:mins|minutes|length|dauer|turns|stakes?|einsatz|bets?|pot|beers|bier|pints|drinks|"
    r"cards|decks|pick-?ups|jokers|burns|temp|paid|online|verified|rematch|night)\b",
    re.I,
)

_NUMBER = re.compile(r"[-+−]?(?:\d{1,15}(?:[.,]\d{1,20})?|\.\d{1,20})(?:e[-+]?\d{1,2})?")
_PLACE = re.compile(r"=?(\d{1,2})(?:st|nd|rd|th|er|re|e|ème|\.?[oº]|\.|=)|=(\d{1,2})")
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
_TOTAL = re.compile(r"(?:\w+ )?(?:totals?|subtotal|sum|summe|gesamt\w*)(?: \w+){0,3}")
_LABEL = re.compile(r"[^\W\d]{0,12}[ .#-]{0,3}\d{1,6}\.?")

_remembered = lru_cache(maxsize=8192)


@_remembered
def plain(text: str) -> str:
    """Lower case, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+|[#%∑]", bare))


@_remembered
def role_of(heading: str) -> Role | None:
    """What a column with this heading holds, or None if the heading could be a name."""
    spaced = re.sub(r"\(.*\)|this time|(?<=[a-z]{2})(?=[A-Z])", " ", heading)  # as in playerName
    words = plain(spaced) or plain(heading.replace("💩", "loser"))
    if words in _ROLES or is_error(heading):
        return _ROLES.get(words)
    bare = " ".join(word for word in words.split() if word not in _FILLERS)
    if _ROLES.get(bare) in (*ENDS, Role.PLAYERS, Role.DATE):
        return _ROLES[bare]
    if _COUNTING.search(words):
        return Role.TOTAL
    if numbering := _NUMBERING.fullmatch(words):
        role = _ROLES.get(next(filter(None, numbering.groups())))
        kept = {Role.ROUND: Role.ROUND, Role.GAME: Role.ROUND, Role.PLAYER: Role.PLAYER}
        return role and kept.get(role, Role.IGNORE)
    return None


def is_seat(heading: str) -> bool:
    """Like "Player 2"."""
    return bool(_SEAT.fullmatch(plain(heading)))


def place_in(heading: str) -> int | None:
    """The 2 of "2nd", "Second" or "Place 2"."""
    found = _ORDINAL.fullmatch(plain(heading))
    return int(found[1]) if found else ordinal(heading)


def words_of(heading: str) -> list[str]:
    """The two of "Ann score", "ann_score" or "AnnScore"."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))


def names_over(headings: Iterable[str]) -> tuple[str, ...]:
    """Players' headings, without a word such as Score that they all have."""
    texts = tuple(headings)
    parts = [words_of(text) for text in texts]
    shared = [word for word in parts[0] if role_of(word) in RESULTS] if all(parts) else []
    if shared and all(shared[0] in words and words[1:] for words in parts):
        return tuple(text.replace(shared[0], "").strip(" _-:()") for text in texts)
    return texts


@_remembered
def token(cell: str) -> str:
    """One spelling for a mark: "L" is "l", and "1.0" is "1"."""
    text = unicodedata.normalize("NFKC", cell).casefold().replace("\ufe0f", "")
    value = number(text)
    return str(int(value)) if value is not None and value.is_integer() else " ".join(text.split())


@_remembered
def number(text: str) -> float | None:
    if not _NUMBER.fullmatch(text.lower()):
        return None
    return float(text.replace(",", ".").replace("−", "-"))


@_remembered
def ordinal(mark: str) -> int | None:
    """The 2 of "2nd" or "Second": a place whatever else the sheet holds."""
    if found := _PLACE.fullmatch(mark.removesuffix(" place")):
        return int(found[1] or found[2])
    word = plain(mark).removesuffix(" place").removesuffix(" out")
    return _ORDINALS.get(word) or _MEDALS.get(mark)


@_remembered
def is_mark(cell: str) -> bool:
    """Does this look more like a result than like a name?"""
    mark = token(cell)
    figure = number(mark.rstrip("% ")) is not None or ordinal(mark) is not None
    return figure or mark in _SIGNS or is_error(cell) or not any(map(str.isalnum, mark))


@_remembered
def is_remark(cell: str) -> bool:
    """Like "Rematch" or "close one". Capitals make "Kim Long" a name, and "So" is one too."""
    words = plain(cell).split()
    found = [word for word in words if word in _REMARKS]
    if cell.istitle() and len(words) <= 2:
        return len(found) == len(words) and (len(cell) > 4 or cell in ("Same", "All"))
    return bool(found)


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def is_number(cell: str) -> bool:
    return number(cell) is not None


def is_date(cell: str) -> bool:
    return spell(cell) is not None


def is_day(cell: str) -> bool:
    """Like "Fri", but "Mo" and "Sam" are names."""
    return is_weekday(cell) and cell.lower() not in ("mo", "di", "sam", "son", "don", "so", "fre")


def is_name(cell: str) -> bool:
    return not is_mark(cell) and not is_date(cell) and any(map(str.isalpha, cell))


@_remembered
def may_be_name(cell: str) -> bool:
    short = len(cell.split()) <= 3 and len(cell) <= 30
    return short and is_name(cell) and not re.search("[:!?]$|>", cell)


def looks_like_name(cell: str) -> bool:
    """One or two capitalised words."""
    words = cell.split()
    capitals = not any(word[0].islower() for word in words)
    return is_name(cell) and len(words) <= 2 and capitals and not set(cell) & set("!?:()")


def is_label(cell: str) -> bool:
    """Like "7", "R7" or "Round 7"."""
    return bool(_LABEL.fullmatch(cell))


def is_counter(cell: str) -> bool:
    """A label such as "Round 7", but not "Ann 7", which is a player's score."""
    word = cell.strip("0123456789 .#-")
    return is_label(cell) and (len(word) < 2 or role_of(word) is not None)


def is_total(cell: str) -> bool:
    word = role_of(cell) in (Role.TOTAL, Role.SCORE) or _TOTAL.fullmatch(plain(cell))
    return bool(word) and len(cell) <= 40 and not is_label(cell.rstrip(":"))
