import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")

# Django has to be set up before anything imports a model.
http = get_asgi_application()

from tabletop.hosting import startup  # noqa: E402
from tabletop.hosting.backups.installation import Installation  # noqa: E402
from tabletop.hosting.visitors import taking_turns  # noqa: E402
from tabletop.live.hub import hub  # noqa: E402
from tabletop.live.tiles import from_open_sockets  # noqa: E402
from tabletop.routing import sockets  # noqa: E402

# `tabletop serve` has done so already, but `runserver` and a bare Daphne have not.
startup.claim(Installation.current())

application = hub.serving(
    ProtocolTypeRouter({"http": from_open_sockets(taking_turns(http)), "websocket": sockets})
)
