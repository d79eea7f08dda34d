from django.urls import path

from tabletop.dashboard import views

app_name = "dashboard"

urlpatterns = [
    path("options/", views.options, name="options"),
]
