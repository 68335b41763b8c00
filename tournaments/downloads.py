"""The files that pages and the API both offer."""

from django.http import HttpResponse, StreamingHttpResponse

from games.sheets.export_cells import CONTENT_TYPE, csv_bytes
from games.web.downloads import attachment
from tournaments.queries.games import Games
from tournaments.queries.results import Results

JSON_LINES = "application/x-ndjson"


def standings(results: Results) -> HttpResponse:
    headers = attachment("standings.csv")
    return HttpResponse(csv_bytes(results.sheet()), CONTENT_TYPE, headers=headers)


def records(games: Games, block: int | None) -> StreamingHttpResponse:
    # A command that reproduces a block looks for its records under this name.
    headers = attachment("games.jsonl" if block is None else "block.jsonl")
    return StreamingHttpResponse(games.lines(block), JSON_LINES, headers=headers)
