"""Styles, scripts and pages keep to what the oldest supported browsers have.

Those are Safari 15.4, Chrome 111 and Firefox 121. The versions here are from MDN's
browser-compat-data. What only refines, such as `text-wrap` or `@container`, is not listed.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("palace_site", "tournaments", "bots", "games")

# What to look for, an example, and the first version that has it.
TOO_NEW = {
    ".css": [
        (r"\(scripting\b", "@media (scripting: enabled) {", "Safari 17"),
        (r"@media[^{]*[<>]", "@media (width >= 40rem) {", "Safari 16.4"),
        (r"[{;}]\s*&", "a { &:hover {} }", "Safari 17.2"),
        (r"\bcolor-mix\(", "color: color-mix(in srgb, red, blue)", "Safari 16.2"),
        (r"\blight-dark\(", "color: light-dark(red, blue)", "Safari 17.5"),
        (r"\dcq(w|h|i|b|min|max)\b", "width: 5cqi", "Safari 16"),
        (r"\dr?lh\b", "height: 2lh", "Safari 16.4"),
        (r"\bsubgrid\b", "grid-template-columns: subgrid", "Safari 16"),
        (r"@property\b", "@property --turn {", "Safari 16.4"),
        (r"@scope\b", "@scope (.game) {", "Safari 26.4"),
        (r":user-(in)?valid", "input:user-invalid {", "Safari 16.5"),
        (r"\bposition-(anchor|area)\b", "position-anchor: --dock", "Safari 26 or later"),
        (r"\bround\(", "width: round(50%, 1px)", "Chrome 125"),
    ],
    ".js": [
        (r"\.requestSubmit\(", "form.requestSubmit()", "Safari 16"),
        (r"new FormData\([^()]*,", "new FormData(form, button)", "Safari 16.4"),
        (r"AbortSignal\.(timeout|any)\b", "AbortSignal.timeout(9)", "Safari 16, 17.4"),
        (r"\.to(Sorted|Reversed|Spliced)\(", "rows.toSorted()", "Safari 16"),
        (r"Array\.fromAsync", "Array.fromAsync(rows)", "Safari 16.4"),
        (r"(Object|Map)\.groupBy", "Object.groupBy(rows, key)", "Safari 17.4"),
        (r"Promise\.withResolvers", "Promise.withResolvers()", "Safari 17.4"),
        (r"\.(union|intersection|difference|isSubsetOf)\(", "seen.union(more)", "Safari 17"),
        (
            r"(?<!Object)\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\(",
            "rows.values().map(name)",
            "Safari 18.4",
        ),
        (r"\(\?<[=!]", "/(?<=a)b/", "Safari 16.4"),
        (r"\bstatic \{", "class A { static {} }", "Safari 16.4"),
        (r"\bimport\b.* with \{", 'import a from "a" with { type: "json" }', "Safari 17.2"),
        (r"URL\.(canParse|parse)\(", "URL.canParse(link)", "Safari 17, 18"),
        (r"\bResponse\.json\(", "Response.json(board)", "Safari 17"),
        (r"\.checkVisibility\(", "card.checkVisibility()", "Safari 17.4"),
        (r"\.(show|hide|toggle)Popover\(", "menu.showPopover()", "Safari 17"),
        (r"\.startViewTransition\(", "document.startViewTransition(draw)", "Safari 18"),
        (r"\brequestIdleCallback\(", "requestIdleCallback(send)", "no Safari"),
    ],
    ".html": [
        (r"<[^<>]*\spopover(target)?[\s=>]", "<div popover>", "Safari 17"),
        (r"type=.importmap", '<script type="importmap">', "Safari 16.4"),
        (r"<search\b", "<search>", "Safari 17"),
    ],
}
PREFIXED = ("user-select", "backdrop-filter", "hyphens", "mask", "mask-image", "print-color-adjust")


def sources(suffix):
    """Each file's name and its text, without comments."""
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob(f"*{suffix}")]
    assert paths
    comment = re.compile(r"/\*.*?\*/|^\s*//[^\n]*", re.S | re.M)
    return [(path.name, comment.sub("", path.read_text())) for path in paths]


def lacking_a_fallback(css):
    """Declarations that an old browser drops whole, with nothing beside them that it knows."""
    for block in re.findall(r"\{([^{}]*)\}", css):
        declared = re.findall(r"([-\w]+)\s*:\s*([^;]+)", block)
        names = [name for name, _ in declared]
        for index, (name, value) in enumerate(declared):
            has_alt_text = name == "content" and re.search(r"""["')]\s*/\s*["']""", value)
            if (has_alt_text and name not in names[:index]) or (
                name in PREFIXED and f"-webkit-{name}" not in names
            ):
                yield f"{name}: {value.strip()}"


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_needs_a_newer_browser(suffix):
    assert all(re.search(pattern, example) for pattern, example, _ in TOO_NEW[suffix])
    assert [
        f"{name}: {found[0]} needs {version}"
        for name, text in sources(suffix)
        for pattern, _, version in TOO_NEW[suffix]
        if (found := re.search(pattern, text))
    ] == []


def test_newer_spellings_of_a_style_come_with_the_older():
    assert len(list(lacking_a_fallback('a { content: "x" / ""; user-select: none }'))) == 2
    assert [(name, rule) for name, css in sources(".css") for rule in lacking_a_fallback(css)] == []
