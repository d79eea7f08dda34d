from django.urls import path

from tabletop.screens.maps import views

app_name = "maps"

urlpatterns = [path("scenes/<slug:scene>/map-picture/", views.upload, name="upload")]
