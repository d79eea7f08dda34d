from django.urls import path

from tabletop.hosting import views

urlpatterns = [path("healthz", views.healthz, name="healthz")]
