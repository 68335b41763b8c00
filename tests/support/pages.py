"""What every page must satisfy, checked in a real browser."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}

_axe = Axe()


def save_screenshot(page, name):
    """With PALACE_SCREENSHOTS set to a folder, a page that is given a name is saved there."""
    if name and (folder := os.environ.get("PALACE_SCREENSHOTS")):
        file = re.sub(r"\W+", "-", f"{name}-{page.viewport_size['width']}")
        page.screenshot(path=Path(folder, f"{file}.png"), full_page=True)


def check_page(page, name=None):
    """No axe violation and no sideways scrolling."""
    page.wait_for_load_state()  # a click returns before the next page has its styles
    save_screenshot(page, name)
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, f"{page.url} is too wide"
    # Preloading would fetch the stylesheet again, from addresses that axe resolves wrongly.
    results = _axe.run(page, options={"preload": False, "resultTypes": ["violations"]})
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
