"""Sets of fonts for the browser, so that no layout depends on what one machine has installed."""

from pathlib import Path

import pytest

SYSTEM = Path("/usr/share/fonts")
# DejaVu is about as wide as text gets. Roboto is Android's, and P052 is Palatino, as on iOS.
FONT_SETS = {
    "dejavu": ["truetype/dejavu"],
    "roboto": ["truetype/roboto", "opentype/urw-base35"],
}
_FIRST_CHOICES = {"sans-serif": "Roboto", "sans": "Roboto", "system-ui": "Roboto", "serif": "P052"}
_PREFER = '<alias binding="strong"><family>{}</family><prefer><family>{}</family></prefer></alias>'


def font_settings(name, folder):
    """The environment in which a browser sees only this set. `folder` takes its files."""
    sources = [SYSTEM / part for part in FONT_SETS[name]]
    if missing := [str(source) for source in sources if not source.is_dir()]:
        pytest.skip(f"There are no fonts in {', '.join(missing)}")
    config = folder / "fonts.conf"
    config.write_text(
        "<fontconfig>"
        + "".join(f"<dir>{source}</dir>" for source in sources)
        + "".join(_PREFER.format(*choice) for choice in _FIRST_CHOICES.items())
        + f"<cachedir>{folder}</cachedir>"
        + '<include ignore_missing="yes">/etc/fonts/conf.d</include></fontconfig>'
    )
    return {"FONTCONFIG_FILE": str(config)}
