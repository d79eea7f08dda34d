from django.urls import path, re_path

from rules.common.pictures import PICTURE_NAME
from tabletop.screens.pictures import views

app_name = "pictures"

_PICTURE = rf"^pictures/(?P<document>[\w-]+)/(?P<name>{PICTURE_NAME})"

urlpatterns = [
    path("c/<slug:campaign_id>/pictures/", views.usage, name="usage"),
    path("c/<slug:campaign_id>/pictures/<slug:document>/<slug:path>/", views.upload, name="upload"),
    re_path(rf"{_PICTURE}\.webp$", views.picture, name="picture"),
    re_path(rf"{_PICTURE}\.thumbnail\.webp$", views.picture, {"thumbnail": True}, name="thumbnail"),
]
