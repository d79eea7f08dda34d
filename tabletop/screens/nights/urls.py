from django.urls import path, re_path

from tabletop.screens.nights import views

app_name = "nights"

urlpatterns = [
    path("nights/", views.nights, name="list"),
    path("nights/<int:number>/", views.night, name="night"),
    path("log/search/", views.find, name="search"),
    re_path(r"^log\.(?P<extension>csv|md)$", views.download, name="export"),
]
