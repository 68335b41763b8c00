from django.urls import path

from games.rulebook import views

app_name = "rulebook"
urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("groups/<uuid:group_id>/rules/", views.house_rules, name="group"),
]
