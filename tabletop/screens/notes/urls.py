from django.urls import path

from tabletop.screens.notes import views

app_name = "notes"

urlpatterns = [
    path("notes/", views.notes, name="list"),
    path("notes/<slug:key>/", views.note, name="note"),
    path("notes/<slug:key>/text/", views.text, name="text"),
    path("showings/<slug:key>/", views.handout, name="handout"),
]
