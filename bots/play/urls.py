from django.urls import path

from bots.play import views

app_name = "play"
urlpatterns = [
    path("play/", views.start, name="start"),
    path("play/<uuid:match_id>/", views.game, name="game"),
    path("play/<uuid:match_id>/give-up/", views.give_up, name="give-up"),
    path("play/<uuid:match_id>/replay/", views.replay, name="replay"),
    path("play/<uuid:match_id>/record.jsonl", views.record, name="record"),
]
