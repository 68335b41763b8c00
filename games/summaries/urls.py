from django.urls import include, path

from games.summaries import views

app_name = "summaries"

group = [
    path("form/", views.form, name="form"),
    path("form/holder/", views.holder, name="holder"),
    path("summaries/", views.index, name="index"),
    path("sessions/<uuid:session_id>/summary/", views.evening, name="evening"),
    path("years/<int:number>/", views.year, name="year"),
    path("seasons/<uuid:season_id>/", views.season, name="season"),
    path("results/", views.shares, name="shares"),
    path("results/<uuid:share_id>/", views.share, name="share"),
    path("results/<uuid:share_id>/revoke/", views.revoke, name="revoke"),
]

urlpatterns = [
    path("groups/<uuid:group_id>/", include(group)),
    path("result/<slug:secret>/", views.shared, name="shared"),
]
