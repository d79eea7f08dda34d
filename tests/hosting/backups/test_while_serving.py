"""A real server on the played data folder, through a backup, a failing disk and a restore."""

import json
from urllib.error import HTTPError
from zipfile import ZipFile

import pytest

from tabletop.hosting import outages
from tabletop.hosting.backups.installation import Installation
from tabletop.hosting.backups.making import back_up
from tabletop.hosting.backups.restoring import restore
from tabletop.hosting.problems import HostingError
from tests.browser.server import Server
from tests.hosting.backups.folders import PLAYED, played_facts, sql
from tests.hosting.visitors import Program

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Limiting a process needs Linux.")


@pytest.fixture
def server():
    """Not as a context, which would object to the failures that it logs."""
    server = Server()
    with ZipFile(PLAYED) as archive:
        archive.extractall(server.data)
    yield server.start()
    server.kill()


def test_a_table_outlives_a_failing_disk_and_a_restore(server, tmp_path):
    facts, home = played_facts(), Installation(server.data, server.data / "tabletop.sqlite3")
    gm, id = Program(server, facts["token"]), facts["campaigns"]["freeform"]["id"]

    def say(text):
        return gm.call(f"/campaigns/{id}/commands", {"id": text, "move": "say", "args": {"text": text}})

    kept = say("kept")["events"][0]["seq"]
    back_up(home, file := tmp_path / "backup.zip")
    with pytest.raises(HostingError, match="Tabletop is running"):
        restore(home, file, force=True)

    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
    with pytest.raises(HTTPError) as refusal:
        say("lost")
    assert json.load(refusal.value)["error"] == {"code": "unavailable", "message": outages.FAILING}
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    assert say("lost")["events"][0]["seq"] == kept + 1

    # A killed server leaves no lock behind.
    server.kill()
    replaced = restore(home, file, force=True).replaced
    last = f"SELECT seq FROM campaigns_campaign WHERE id = '{id}'"
    assert (sql(home.database, last), sql(replaced / home.database.name, last)) == ([(kept,)], [(kept + 1,)])
