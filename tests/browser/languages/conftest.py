import pytest

from tests.support.pseudo_language import CODE, NARROWEST


@pytest.fixture
def pseudo_phone(pseudo_language, new_page):
    """`pseudo_phone()` opens another narrow phone, whose browser asks for the pseudo-language."""
    return lambda **options: new_page(NARROWEST, locale=CODE, **options)
