from tests.games.table.conftest import championship, group  # noqa: F401
