"""Sets of fonts for the browser, so that no layout depends on what one machine has installed."""

from pathlib import Path

import pytest

SYSTEM = Path("/usr/share/fonts")
# DejaVu is about as wide as text gets. The other set gives Chromium Nimbus Sans and P052, which are
# as wide as Helvetica and Palatino.
FONT_SETS = {
    "wide": ["truetype/dejavu"],
    "narrow": ["truetype/roboto", "opentype/urw-base35"],
}


def font_settings(name, folder):
    """The environment in which a browser sees only this set. `folder` takes its files."""
    sources = [SYSTEM / part for part in FONT_SETS[name]]
    if missing := [str(source) for source in sources if not source.is_dir()]:
        pytest.skip(f"There are no fonts in {', '.join(missing)}")
    config = folder / "fonts.conf"
    config.write_text(
        "<fontconfig>"
        + "".join(f"<dir>{source}</dir>" for source in sources)
        + "<alias><family>serif</family><prefer><family>P052</family></prefer></alias>"
        + f"<cachedir>{folder}</cachedir>"
        + '<include ignore_missing="yes">/etc/fonts/conf.d</include></fontconfig>'
    )
    return {"FONTCONFIG_FILE": str(config)}
