import gzip
import io
import logging

import pytest
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.test import Client
from django.urls import include, path

from tabletop.hosting.static import build


def form(request):
    return HttpResponse(get_token(request))


def fail(request, code, error):
    raise error


urlpatterns = [
    path("form/", form),
    path("400/<code>/", fail, {"error": SuspiciousOperation()}),
    path("403/<code>/", fail, {"error": PermissionDenied()}),
    path("500/<code>/", fail, {"error": ZeroDivisionError()}),
    path("", include("tabletop.urls")),
]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


@pytest.fixture
def console():
    handler = next(handler for handler in logging.getLogger().handlers if handler.name == "console")
    original = handler.setStream(io.StringIO())
    yield handler.stream
    handler.setStream(original)


def test_health_follows_the_database(client):
    def broken(*_):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(broken):
        assert client.get("/healthz").status_code == 503


def test_pages_may_load_and_connect_only_to_their_own_site(client):
    headers = client.get("/form/", headers={"Host": "table.test:8000"}).headers
    assert headers["Content-Security-Policy"] == (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'; connect-src 'self' ws://table.test:8000"
    )
    assert headers["Referrer-Policy"] == "same-origin"
    assert "Cross-Origin-Opener-Policy" not in headers


@pytest.mark.parametrize(
    ("url", "headers", "secure"),
    [
        ("https://table.test", {"Host": "table.test"}, True),
        ("https://table.test:8443", {"Host": "table.test:8443"}, True),
        ("https://table.test", {"Host": "localhost:8000", "X-Forwarded-Proto": "https"}, True),
        ("https://table.test", {"Host": "table.test:8000"}, False),
        ("https://table.test", {"Host": "localhost:8000"}, False),
        ("http://table.test", {"Host": "table.test"}, False),
        ("", {"Host": "table.test", "X-Forwarded-Proto": "https", "Tabletop-Scheme": "https"}, False),
    ],
)
def test_cookies_are_secure_just_for_requests_to_an_https_url(client, settings, url, headers, secure):
    settings.TABLETOP_URL, settings.CSRF_COOKIE_SECURE = url, url.startswith("https:")
    assert bool(client.get("/form/", headers=headers).cookies[settings.CSRF_COOKIE_NAME]["secure"]) is secure


@pytest.mark.parametrize(("origin", "status"), [("https://table.test", 200), ("https://other.test", 403)])
def test_forms_behind_a_tunnel_are_accepted_only_from_its_address(client, settings, origin, status):
    settings.TABLETOP_URL = "https://table.test"
    token = client.get("/form/", headers={"Host": "table.test"}).text
    headers = {"Host": "table.test", "Origin": origin, "X-CSRFToken": token}
    assert client.post("/form/", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("host", "advice"),
    [
        ("192.168.1.23:8000", "again with --lan."),
        ("play.example.org", "--url https://play.example.org "),
        ("<b>", "open the address that it printed"),
    ],
)
def test_a_wrong_host_name_is_told_what_to_do(client, host, advice):
    response = client.get("/static/icon.svg", headers={"Host": host})
    assert response.status_code == 400
    assert advice in response.text


def test_a_static_file_is_kept_for_good_only_at_the_address_of_this_build(client):
    address = static("css/base.css")
    assert client.get(address)["Cache-Control"] == "public, max-age=31536000, immutable"
    older = client.get(address.replace(build(), "0123456789ab"))
    assert older.status_code == 200
    assert "max-age=0" in older["Cache-Control"]
    assert "immutable" not in client.get(static("nothing.css")).get("Cache-Control", "")


def test_a_static_file_is_sent_plain_to_a_client_that_takes_no_gzip(client, settings):
    plain = client.get(static("css/base.css"))
    assert plain.content == (settings.ASSETS_DIR / "static/css/base.css").read_bytes()
    assert plain["Vary"] == "Accept-Encoding"


def test_static_files_are_compressed_and_checked_for_changes(client, settings):
    headers = {"Accept-Encoding": "gzip"}
    first = client.get("/static/css/base.css", headers=headers)
    assert gzip.decompress(first.content) == (settings.ASSETS_DIR / "static/css/base.css").read_bytes()
    assert "max-age=0" in first["Cache-Control"]
    again = client.get("/static/css/base.css", headers=headers | {"If-None-Match": first["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("name", ["../manage.py", "css/", "css", "nothing.css", "%00", "x" * 300])
def test_only_static_files_are_served_as_such(client, name):
    assert client.get(f"/static/{name}").status_code == 404


@pytest.mark.parametrize(
    ("status", "heading"),
    [(400, "could not be read"), (403, "not yours to do"), (404, "nothing here"), (500, "Something broke")],
)
def test_an_error_gets_a_page_and_its_path_stays_out_of_the_log(client, console, status, heading):
    code = "a-private-code"
    response = client.get(f"/{status}/{code}/")
    assert response.status_code == status
    assert heading in response.text
    assert "Content-Security-Policy" in response.headers
    assert code not in console.getvalue()
    assert ("Traceback" in console.getvalue()) is (status == 500)


def test_a_crash_is_logged_by_its_route(client, console):
    client.get("/500/code/")
    assert "500 Internal Server Error: GET /500/<code>/" in console.getvalue()
    assert "ZeroDivisionError" in console.getvalue()


def test_a_form_with_no_token_is_told_to_reload(client):
    response = client.post("/form/")
    assert response.status_code == 403
    assert "reload the page" in response.text
