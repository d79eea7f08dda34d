from contextlib import closing

import psycopg
import pytest
from django.db.utils import ConnectionHandler

from tabletop.hosting.backups import restoring
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.backups.making import back_up
from tabletop.hosting.problems import HostingError
from tests.hosting.backups.folders import PICTURE, contents
from tests.hosting.services import PostgreSQL


@pytest.fixture
def url(monkeypatch, django_db_blocker):
    with PostgreSQL() as service, django_db_blocker.unblock():
        address = {"HOST": "127.0.0.1", "PORT": service.port, "USER": "tabletop", "NAME": "postgres"}
        databases = ConnectionHandler({"default": {"ENGINE": "django.db.backends.postgresql", **address}})
        with closing(databases["default"]) as connection:
            monkeypatch.setattr(restoring, "connection", connection)
            yield service.url


def test_a_restore_follows_pg_restore_waits_for_every_server_and_renews_the_epochs(
    url, home, empty, tmp_path
):
    back_up(Installation(home.folder, None), file := tmp_path / "backup.zip")
    target = Installation(empty.folder, None)
    with pytest.raises(HostingError, match="pg_restore first"):
        restoring.restore(target, file)

    with psycopg.connect(url, autocommit=True, application_name="tabletop serve abc shared") as server:
        server.execute("CREATE TABLE campaigns_campaign AS SELECT 'first' AS epoch")
        with pytest.raises(HostingError, match="stop every server"):
            restoring.restore(target, file)
        assert contents(empty.folder) == {}

        server.execute("SET application_name = psql")
        restoring.restore(target, file)
        assert server.execute("SELECT epoch FROM campaigns_campaign").fetchall() != [("first",)]
    assert contents(empty.folder) == {"secret": b"hush", PICTURE: b"a portrait"}
