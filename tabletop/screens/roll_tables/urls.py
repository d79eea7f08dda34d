from django.urls import path

from tabletop.screens.roll_tables import views

app_name = "roll_tables"

urlpatterns = [path("c/<slug:campaign_id>/roll-tables/", views.roll_tables, name="list")]
