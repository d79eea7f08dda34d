from django.urls import path

from tabletop.screens.archives import views

app_name = "archives"

urlpatterns = [
    path("c/<slug:campaign_id>/archive/", views.export, name="export"),
    path("c/<slug:campaign_id>/archive.zip", views.download, name="download"),
    path("c/<slug:campaign_id>/archive/<slug:watcher>/", views.download_progress, name="progress"),
    path("import/", views.start_import, name="import"),
    path("import/<slug:key>/", views.import_job, name="job"),
]
