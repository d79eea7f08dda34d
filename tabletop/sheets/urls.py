from django.urls import path

from tabletop.sheets import views

app_name = "sheets"

urlpatterns = [
    path("c/<slug:campaign_id>/sheets/", views.sheets, name="list"),
    path("c/<slug:campaign_id>/sheets/<slug:key>/", views.sheet, name="sheet"),
]
