from django.urls import path

from tabletop.screens.dashboard import views

app_name = "dashboard"

urlpatterns = [
    path("dashboard/", views.dashboard, name="dashboard"),
    path("scenes/<slug:key>/", views.scene, name="scene"),
    path("library/", views.npcs, name="library"),
    path("options/", views.options, name="options"),
]
