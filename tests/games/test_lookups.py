from games.models import Group, Player
from games.queries.lookups import Lookup
from games.services import groups


def fields(rows):
    return [
        {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}
        for row in rows
    ]


def test_a_lookup_finds_what_its_queryset_would(db):
    made = [groups.create_group(name, ["Ann", "Bo", name]) for name in ("One", "Two")]
    players = Player.objects.exclude(name="Bo").order_by("-name")
    players_of, with_id = Lookup(players, "group"), Lookup(Group.objects.all(), "id")
    for group in made:
        assert [player.name for player in players_of(group.pk)] == [group.name, "Ann"]
        assert fields(players_of(group.pk)) == fields(players.filter(group=group))
        assert fields(with_id(group.pk)) == fields(Group.objects.filter(pk=group.pk))
