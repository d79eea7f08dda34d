from django.urls import path

from tabletop.table.views import fragments, pages

app_name = "table"

urlpatterns = [
    path("", pages.table, name="table"),
    path("pages/<slug:name>/", pages.game_page, name="game_page"),
    path("log/", fragments.older, name="older"),
    path("odds/", fragments.odds, name="odds"),
    path("moves/<slug:move>/form/", fragments.form, name="form"),
    path("moves/<slug:move>/preview/", fragments.preview, name="preview"),
]
