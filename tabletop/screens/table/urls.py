from django.urls import path

from tabletop.screens.table import fragments
from tabletop.screens.table.views import game_page, table

app_name = "table"

urlpatterns = [
    path("", table, name="table"),
    path("pages/<slug:name>/", game_page, name="game_page"),
    path("log/", fragments.older, name="older"),
    path("odds/", fragments.odds, name="odds"),
    path("moves/<slug:move>/form/", fragments.form, name="form"),
    path("moves/<slug:move>/preview/", fragments.preview, name="preview"),
]
