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
from tournaments.api import inputs, outputs
from tournaments.models import Tournament
from tournaments.queries import careers
from tournaments.queries.games import Search, games_of
from tournaments.queries.results import results_of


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
        games = games_of(tournament_id)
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
        return Response(games_of(tournament_id).record(block, game).to_dict())


class Records(FileView):
    @extend_schema(
        parameters=[inputs.BlockChoiceSerializer],
        responses={(200, downloads.JSON_LINES): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, tournament_id: UUID) -> StreamingHttpResponse:
        """The records of a tournament that has ended, streamed: one JSON object a line."""
        games = games_of(tournament_id)
        query = inputs.BlockChoiceSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return downloads.records(games, query.validated_data.get("block"))


class StandingsCsv(FileView):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        """The standings so far, for a spreadsheet."""
        return downloads.standings(results_of(get_object_or_404(Tournament, pk=tournament_id)))


class VersionFailures(PublicView):
    @extend_schema(responses=outputs.FaultSerializer(many=True))
    def get(self, request: Request, bot_id: UUID, number: int) -> Response:
        """Why a version forfeited, by cause: for its author, or anyone once it is published."""
        version = get_object_or_404(Version, bot=bot_id, number=number)
        faults = careers.faults_of(version, request.user)
        return Response(outputs.FaultSerializer(faults, many=True).data)


class VersionTournaments(PublicView):
    @extend_schema(responses=outputs.OutingSerializer(many=True))
    def get(self, request: Request, bot_id: UUID, number: int) -> Response:
        """How a version did in its latest tournaments, and how much of its budget it used."""
        version = get_object_or_404(Version, bot=bot_id, number=number)
        return Response(outputs.OutingSerializer(careers.latest_outings(version), many=True).data)
