import pytest

from bots.sandbox import MAX_SOURCE_BYTES, BadSource, read_source

TEXT = "# Søren's bot\ndef play(view):\n    return view.legal_moves[0]\n"


@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        "\ufeff" + TEXT,
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r"),
    ],
)
def test_however_a_file_was_saved_it_reads_the_same(saved):
    assert read_source(saved) == TEXT


@pytest.mark.parametrize(
    ("saved", "words", "line"),
    [
        (b"x = 1\r\n\x89PNG", "not text", 2),
        (b"x = 1\n\n\x00", "not text", 3),
        ("x = '\ud800'", "not text", 1),
        (b" \n", "empty", None),
        (b"#" * (MAX_SOURCE_BYTES + 1), "256 KiB", None),
        ("é" * (MAX_SOURCE_BYTES // 2 + 1), "256 KiB", None),
    ],
    ids=["binary", "nul", "surrogate", "blank", "large", "large in bytes"],
)
def test_a_file_that_cannot_be_a_bot_is_refused_with_the_cause(saved, words, line):
    with pytest.raises(BadSource, match=words) as refusal:
        read_source(saved)
    assert (refusal.value.failure.cause, refusal.value.failure.line) == ("source", line)


def test_a_file_of_exactly_the_limit_is_read():
    assert len(read_source(b"#" * MAX_SOURCE_BYTES)) == MAX_SOURCE_BYTES
