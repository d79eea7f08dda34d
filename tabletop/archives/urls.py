from django.urls import path

from tabletop.archives import views

app_name = "archives"

urlpatterns = [path("c/<slug:campaign_id>/archive/", views.export, name="export")]
