from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.permissions import HasKeyOrToken, api_access
from games.engine import PRESETS, BadRules, Rules
from games.models import Role
from games.rulebook.serializers import (
    HouseRulesSerializer,
    NewHouseRulesSerializer,
    PresetSerializer,
)
from games.rulebook.words.options import PRESET_SUMMARIES
from games.services.groups import set_house_rules


def _preset(name: str) -> dict[str, Any]:
    return {"name": name, "rules": Rules.preset(name), "summary": PRESET_SUMMARIES[name]}


class PresetList(APIView):
    permission_classes = [AllowAny]

    @extend_schema(operation_id="presets_list", responses=PresetSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every named rule set."""
        return Response(PresetSerializer([_preset(name) for name in PRESETS], many=True).data)


class PresetDetail(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=PresetSerializer)
    def get(self, request: Request, name: str) -> Response:
        """One named rule set."""
        try:
            return Response(PresetSerializer(_preset(name)).data)
        except BadRules as refusal:
            raise NotFound(str(refusal)) from None


class HouseRules(APIView):
    permission_classes = [HasKeyOrToken]

    @extend_schema(responses=HouseRulesSerializer)
    def get(self, request: Request, group_id: UUID) -> Response:
        """The group's house rules."""
        group = api_access(request, group_id, Role.VIEW).group
        return Response(HouseRulesSerializer({"rules": group.house_rules}).data)

    @extend_schema(request=NewHouseRulesSerializer, responses=HouseRulesSerializer)
    def put(self, request: Request, group_id: UUID) -> Response:
        """Save the house rules. Needs the admin key."""
        access = api_access(request, group_id, Role.ADMIN)
        body = NewHouseRulesSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        set_house_rules(access.group, body.validated_data["rules"].to_dict(), access.by)
        return Response(HouseRulesSerializer(body.validated_data).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, group_id: UUID) -> Response:
        """Remove the house rules, which leaves the group with classic. Needs the admin key."""
        access = api_access(request, group_id, Role.ADMIN)
        set_house_rules(access.group, None, access.by)
        return Response(status=204)
