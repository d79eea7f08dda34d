from django.urls import path

from tabletop.screens.accounts import views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.sign_in, name="login"),
    path("sign-out/", views.sign_out, name="logout"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("setup/<slug:code>/", views.welcome, name="welcome"),
    path("password/", views.ChangePassword.as_view(), name="password"),
    path("host/", views.host, name="host"),
]
