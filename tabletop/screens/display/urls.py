from django.urls import path, re_path

from rules.common.pictures import PICTURE_NAME
from tabletop.screens.display import views

app_name = "display"

_PICTURE = rf"pictures/(?P<document>[\w-]+)/(?P<name>{PICTURE_NAME})(?P<small>\.thumbnail)?\.webp"

urlpatterns = [
    path("c/<slug:campaign_id>/shared-screen/", views.link, name="link"),
    path("screen/<slug:code>/", views.screen, name="screen"),
    re_path(rf"^screen/(?P<code>[\w-]+)/{_PICTURE}$", views.picture, name="picture"),
]
