from django.urls import path

from tabletop.screens.transfer import views

app_name = "transfer"

urlpatterns = [
    path("c/<slug:campaign_id>/import/", views.import_file, name="import"),
    path("c/<slug:campaign_id>/import/text/", views.text_of_table, name="text"),
    path("c/<slug:campaign_id>/sheets/<slug:key>/import/", views.import_file, name="import_onto"),
    path("c/<slug:campaign_id>/sheets/<slug:key>/export/", views.export, name="export"),
]
