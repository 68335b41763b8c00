"""Reading what tournaments leave behind: games, files, and each version's record."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from bots.models import Version
from tournaments import downloads
from tournaments.access import find_tournament
from tournaments.api import inputs, outputs
from tournaments.queries import careers, sources
from tournaments.queries.games import Search, games_of
from tournaments.queries.results import results_of
from tournaments.queries.series import series_of


class PublicView(APIView):
    permission_classes = [AllowAny]


class FileView(PublicView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client may ask for the file's own type. Errors are JSON regardless."""
        return super().perform_content_negotiation(request, force=True)


class GameList(PublicView):
    @extend_schema(
        operation_id="tournaments_games_list",
        parameters=[inputs.GameSearchSerializer],
        responses=outputs.GamePageSerializer,
    )
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The games of a tournament that has ended, a page at a time."""
        games = games_of(request, tournament_id)
        query = inputs.GameSearchSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        page, following = games.find(Search(**query.validated_data)), None
        if page.more_from:
            following = request.build_absolute_uri()
            for name, value in zip(("block", "game"), page.more_from, strict=True):
                following = replace_query_param(following, name, value)
        return Response(outputs.GamePageSerializer({"next": following, "results": page.games}).data)


class GameRecord(PublicView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, tournament_id: UUID, block: int, game: int) -> Response:
        """One game's record, in the format `palace-game/1`."""
        return Response(games_of(request, tournament_id).record(block, game).to_dict())


class Records(FileView):
    @extend_schema(
        parameters=[inputs.BlockChoiceSerializer],
        responses={(200, downloads.JSON_LINES): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, tournament_id: UUID) -> StreamingHttpResponse:
        """The records of a tournament that has ended, streamed: one JSON object a line."""
        games = games_of(request, tournament_id)
        query = inputs.BlockChoiceSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return downloads.records(games, query.validated_data.get("block"))


class StandingsCsv(FileView):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        """The standings so far, for a spreadsheet."""
        return downloads.standings(results_of(find_tournament(request, tournament_id)))


class SeriesStandings(PublicView):
    @extend_schema(responses=outputs.SeriesSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The rounds of this tournament's series, and the standings over those that finished."""
        series = series_of(find_tournament(request, tournament_id))
        return Response(outputs.SeriesSerializer(series).data)


class SeriesCsv(FileView):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        """The combined standings of this tournament's series, for a spreadsheet."""
        return downloads.series(series_of(find_tournament(request, tournament_id)))


class Source(PublicView):
    @extend_schema(responses=outputs.SubmissionSerializer)
    def get(self, request: Request, tournament_id: UUID, entrant: int) -> Response:
        """An entrant's source and failures, for the organiser of one that `reads_source`."""
        found = sources.submission(request.user, find_tournament(request, tournament_id), entrant)
        return Response(outputs.SubmissionSerializer(found).data)


class SourcesZip(FileView):
    @extend_schema(responses={(200, downloads.ZIP): OpenApiTypes.BINARY})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        """The same for every entrant that agreed to it, as files."""
        tournament = find_tournament(request, tournament_id)
        return downloads.sources(sources.submissions(request.user, tournament))


class VersionFailures(PublicView):
    @extend_schema(responses=outputs.FaultSerializer(many=True))
    def get(self, request: Request, bot_id: UUID, number: int) -> Response:
        """Why a version forfeited, by cause: for its author, or anyone once it is published."""
        version = get_object_or_404(Version, bot=bot_id, number=number)
        faults = careers.faults_of(version, request)
        return Response(outputs.FaultSerializer(faults, many=True).data)


class VersionTournaments(PublicView):
    @extend_schema(responses=outputs.OutingSerializer(many=True))
    def get(self, request: Request, bot_id: UUID, number: int) -> Response:
        """How a version did in its latest tournaments, and how much of its budget it used."""
        version = get_object_or_404(Version, bot=bot_id, number=number)
        return Response(
            outputs.OutingSerializer(careers.latest_outings(version, request), many=True).data
        )
