from django.urls import path

from tabletop.screens.sheets import views

app_name = "sheets"

urlpatterns = [
    path("c/<slug:campaign_id>/sheets/", views.sheets, name="list"),
    path("c/<slug:campaign_id>/archived-sheets/", views.archived, name="archived"),
    path("c/<slug:campaign_id>/sheets/<slug:key>/", views.sheet, name="sheet"),
    path("c/<slug:campaign_id>/sheets/<slug:key>/history/", views.changes, name="history"),
    path("c/<slug:campaign_id>/sheets/<slug:key>/link/", views.link, name="link"),
    path("sheet/<slug:code>/", views.read_only, name="read_only"),
]
