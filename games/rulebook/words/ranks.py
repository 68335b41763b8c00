"""Each rank in each form that a sentence needs, from the two to the joker.

A phrase is translated whole, since its article follows the rank's gender and case.
"""

from games.words import npgettext, pgettext


def names() -> list[str]:
    return [
        pgettext("rank", "two"),
        pgettext("rank", "three"),
        pgettext("rank", "four"),
        pgettext("rank", "five"),
        pgettext("rank", "six"),
        pgettext("rank", "seven"),
        pgettext("rank", "eight"),
        pgettext("rank", "nine"),
        pgettext("rank", "ten"),
        pgettext("rank", "jack"),
        pgettext("rank", "queen"),
        pgettext("rank", "king"),
        pgettext("rank", "ace"),
        pgettext("rank", "joker"),
    ]


def plurals() -> list[str]:
    return [
        pgettext("rank", "twos"),
        pgettext("rank", "threes"),
        pgettext("rank", "fours"),
        pgettext("rank", "fives"),
        pgettext("rank", "sixes"),
        pgettext("rank", "sevens"),
        pgettext("rank", "eights"),
        pgettext("rank", "nines"),
        pgettext("rank", "tens"),
        pgettext("rank", "jacks"),
        pgettext("rank", "queens"),
        pgettext("rank", "kings"),
        pgettext("rank", "aces"),
        pgettext("rank", "jokers"),
    ]


def subjects(count: int) -> list[str]:
    return [
        npgettext("cards as subject", "a two", "%(number)s twos", count),
        npgettext("cards as subject", "a three", "%(number)s threes", count),
        npgettext("cards as subject", "a four", "%(number)s fours", count),
        npgettext("cards as subject", "a five", "%(number)s fives", count),
        npgettext("cards as subject", "a six", "%(number)s sixes", count),
        npgettext("cards as subject", "a seven", "%(number)s sevens", count),
        npgettext("cards as subject", "an eight", "%(number)s eights", count),
        npgettext("cards as subject", "a nine", "%(number)s nines", count),
        npgettext("cards as subject", "a ten", "%(number)s tens", count),
        npgettext("cards as subject", "a jack", "%(number)s jacks", count),
        npgettext("cards as subject", "a queen", "%(number)s queens", count),
        npgettext("cards as subject", "a king", "%(number)s kings", count),
        npgettext("cards as subject", "an ace", "%(number)s aces", count),
        npgettext("cards as subject", "a joker", "%(number)s jokers", count),
    ]


def objects(count: int) -> list[str]:
    return [
        npgettext("cards as object", "a two", "%(number)s twos", count),
        npgettext("cards as object", "a three", "%(number)s threes", count),
        npgettext("cards as object", "a four", "%(number)s fours", count),
        npgettext("cards as object", "a five", "%(number)s fives", count),
        npgettext("cards as object", "a six", "%(number)s sixes", count),
        npgettext("cards as object", "a seven", "%(number)s sevens", count),
        npgettext("cards as object", "an eight", "%(number)s eights", count),
        npgettext("cards as object", "a nine", "%(number)s nines", count),
        npgettext("cards as object", "a ten", "%(number)s tens", count),
        npgettext("cards as object", "a jack", "%(number)s jacks", count),
        npgettext("cards as object", "a queen", "%(number)s queens", count),
        npgettext("cards as object", "a king", "%(number)s kings", count),
        npgettext("cards as object", "an ace", "%(number)s aces", count),
        npgettext("cards as object", "a joker", "%(number)s jokers", count),
    ]
