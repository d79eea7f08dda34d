from django.urls import include, path

from tabletop.screens.campaigns import deleting, home, joining, me, people

app_name = "campaigns"

_in_campaign = [
    path("invite/", people.invite, name="invite"),
    path("arrivals/", people.arrivals, name="arrivals"),
    path("people/", people.people, name="people"),
    path("people/<slug:key>/", people.person, name="person"),
    path("people/<slug:key>/away/", people.away, name="away"),
    path("knocks/<slug:key>/admit/", people.answer, {"admit": True}, name="admit"),
    path("knocks/<slug:key>/refuse/", people.answer, {"admit": False}, name="refuse"),
    path("me/", me.me, name="me"),
    path("delete/", deleting.delete, name="delete"),
    path("restore/", deleting.restore, name="restore"),
]

urlpatterns = [
    path("", home.campaign_list, name="list"),
    path("new/", home.create, name="create"),
    path("join/<slug:invite>/", joining.join, name="join"),
    path("join/<slug:invite>/again/", joining.knock, name="knock"),
    path("join/<slug:invite>/wait/", joining.wait, name="wait"),
    path("seat/<slug:code>/", joining.personal_link, name="personal_link"),
    path("c/<slug:campaign_id>/", include(_in_campaign)),
]
