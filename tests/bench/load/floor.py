"""The floor: a bare Channels relay on Daphne and the same event loop, with no database or template.

It takes the place of `tabletop serve --port N`, and answers a command with a frame of the size that it names.
"""

import json
import sys
from collections import defaultdict

from django.conf import settings

from tabletop.hosting.listening import install_event_loop

install_event_loop()
settings.configure()

from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from daphne.server import Server  # noqa: E402

rooms = defaultdict(list)
numbers = defaultdict(int)


class Relay(AsyncWebsocketConsumer):
    async def connect(self):
        await self.accept()
        rooms[self.scope["path"]].append(self)
        await self.send('{"type":"ready"}')

    async def disconnect(self, code):
        rooms[self.scope["path"]].remove(self)

    async def receive(self, text_data):
        message, room = json.loads(text_data), self.scope["path"]
        if message.get("type") == "ping":
            await self.send('{"type":"pong"}')
            return
        numbers[room] += 1
        frame = f'{{"type":"update","seq":{numbers[room]},"entries":["{"x" * message["size"]}"]}}'
        for socket in rooms[room]:
            await socket.send(frame)
        await self.send('{"type":"reply"}')


if __name__ == "__main__":
    Server(
        Relay.as_asgi(),
        endpoints=[f"tcp:port={sys.argv[3]}:interface=127.0.0.1:backlog=2048"],
        ready_callable=lambda: print("Tabletop is running", flush=True),
    ).run()
