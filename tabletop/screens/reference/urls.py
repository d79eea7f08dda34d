from django.urls import path

from tabletop.screens.reference import views

app_name = "reference"

urlpatterns = [
    path("rules/<slug:slug>/", views.reference, name="game"),
    path("c/<slug:campaign_id>/rules/", views.campaign_reference, name="campaign"),
]
