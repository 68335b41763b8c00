"""From bytes to text."""

from charset_normalizer import from_bytes

from games.transfer.sheets.reading import Reading, Refused
from games.transfer.sheets.wording import translated
from games.words import gettext as _
from games.words import gettext_noop

# Left to choose among all encodings, the library is mostly wrong about a file as short as a sheet.
_LIKELY = ["utf_8", "utf_16", "utf_32", "cp1252"]
_CODE_PAGES = {
    "cp1252": gettext_noop("Western European (Windows)"),
    "mac_roman": gettext_noop("Western European (Mac)"),
    "cp850": gettext_noop("Western European (DOS)"),
    "cp1250": gettext_noop("Central European"),
    "cp1251": gettext_noop("Cyrillic"),
    "cp1253": gettext_noop("Greek"),
    "cp1254": gettext_noop("Turkish"),
    "cp1255": gettext_noop("Hebrew"),
    "cp1256": gettext_noop("Arabic"),
    "cp1257": gettext_noop("Baltic"),
    "cp932": gettext_noop("Japanese"),
    "gb18030": gettext_noop("Chinese (simplified)"),
    "cp950": gettext_noop("Chinese (traditional)"),
    "cp949": gettext_noop("Korean"),
}


def decode(data: bytes, reading: Reading) -> str:
    """A file that is not Unicode does not say how it is encoded, so the person may choose."""
    # Valid UTF-8 is taken as that: the library would pass over it for a rare letter or symbol.
    is_utf_8 = b"\0" not in data and data.decode(errors="ignore").encode() == data
    found = None if is_utf_8 else from_bytes(data, cp_isolation=_LIKELY).best()
    if is_utf_8:
        text = data.decode()
    elif found is not None and found.encoding != "cp1252":
        text = str(found)
    elif b"\0" in data.rstrip(b"\0") or data.startswith(b"%PDF"):
        raise Refused(_("The file is not text or a workbook. Save the sheet as CSV, XLSX or ODS."))
    else:
        guess = None if found is None else "cp1252"
        ask = _("Encoding, if names look wrong") if guess else _("Which encoding is the text in?")
        options = translated(_CODE_PAGES)
        encoding = reading.require("encoding", ask, options, guess)
        reading.warn_of(
            "encoding", _("The text is read as %(encoding)s.") % {"encoding": options[encoding]}
        )
        text = data.decode(encoding, "replace")
    return text.lstrip("\ufeff").rstrip("\x1a\0")
