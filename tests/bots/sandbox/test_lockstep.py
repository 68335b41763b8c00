import pytest

from bots.sandbox.referee import play_games
from games.engine import Game, Rules


class Listener:
    """Plays its first legal move, and notes the order in which it is asked."""

    chooses = False
    said = {}

    def __init__(self, games):
        self.games = games
        self.batches = []

    def play(self, slots, views, unfinished):
        assert all(len(self.games[slot].legal_moves()) > 1 for slot in slots)
        self.batches.append([(slot, self.games[slot].moves_made) for slot in slots])
        return bytes(self.games[slot].legal_moves()[0].code for slot in slots)


def steps_of(game):
    """The referee's step for each move, worked out from nothing but who made the moves."""
    step, steps = -1, []
    for event in game.history:
        step += 1 + (event.seat - step - 1) % game.seats
        steps.append(step)
    return steps


@pytest.mark.parametrize("seats", [2, 4])
def test_the_order_of_asking_does_not_show_whether_a_rival_had_a_choice(seats):
    games = [Game.new(Rules(), seats, number) for number in range(12)]
    players = [Listener(games) for _ in range(seats)]
    assert play_games(games, [range(seats)] * len(games), players) == []
    steps = [steps_of(game) for game in games]
    for player in players:
        expected = {}
        for slot, move in sorted(asked for batch in player.batches for asked in batch):
            expected.setdefault(steps[slot][move], []).append((slot, move))
        assert player.batches == [expected[step] for step in sorted(expected)]
        assert max(map(len, player.batches)) > 6
