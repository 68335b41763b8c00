from django.contrib.auth.views import LogoutView
from django.urls import path

from palace_site.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("signup/", views.signup, name="signup"),
    path("login/", views.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.ChangePassword.as_view(), name="password"),
    path("reset/", views.AskForReset.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", views.SetNewPassword.as_view(), name="reset_confirm"),
    path("tokens/", views.new_token, name="new_token"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
]
