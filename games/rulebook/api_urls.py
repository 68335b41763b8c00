from django.urls import path

from games.rulebook import api

urlpatterns = [
    path("presets/", api.PresetList.as_view(), name="presets"),
    path("presets/<slug:name>/", api.PresetDetail.as_view(), name="preset"),
    path("groups/<uuid:group_id>/house-rules/", api.HouseRules.as_view(), name="house-rules"),
]
