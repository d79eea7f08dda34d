"""Daphne's connections, with a bound on everything that one of them can make the server hold."""

import asyncio
import json
from io import BytesIO
from time import monotonic
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol

from tabletop.caching import MEGABYTE

LARGEST_BODY = 12 * MEGABYTE
MOST_UNSENT = MEGABYTE
MOST_UNREAD_BYTES = MEGABYTE
MOST_UNREAD_MESSAGES = 64
TOO_SLOW = 4008
# How long a client that has been turned away gets to read why.
LINGER_SECONDS = 20
STALL_SECONDS = 60
LOOK_AGAIN_SECONDS = 0.02


def unsent(transport: Any) -> int:
    """The bytes that Twisted holds because the network has not taken them. It has no public count."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class BoundedRequest(WebRequest):  # type: ignore[misc]  # Daphne has no types.
    """Daphne takes in a whole body before Django sees any, so the limit on bodies has to be here."""

    _received = 0
    _refused = False

    def __init__(self, *args: Any) -> None:
        # Twisted would parse each form on the event loop, only for Django to parse it again.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        if length is not None and length > LARGEST_BODY:
            self.requestHeaders.removeHeader(b"expect")
            self._refuse()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if self._refused:
            return
        self._received += len(data)
        if self._received > LARGEST_BODY:
            self.content.close()
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        self._refused, self.content = True, BytesIO()
        message = f"That is over the limit of {LARGEST_BODY // MEGABYTE} MB for one request."
        body = json.dumps({"error": {"code": "too_large", "message": message}}).encode()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: application/json\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # The rest is read and thrown away: closing on a client in mid-send would lose it the answer.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)

    def handle_exception(self, exception: BaseException) -> None:
        """A response that has begun is cut off without its last chunk, so no client takes it for whole."""
        if not self._response_started:
            super().handle_exception(exception)
        elif getattr(self, "channel", None):
            self.transport.abortConnection()

    async def drained(self) -> None:
        """Holds a long response back until its reader has caught up, or has stalled and been dropped."""
        deadline = monotonic() + STALL_SECONDS
        while getattr(self, "channel", None) and unsent(self.transport) > MOST_UNSENT:
            if monotonic() > deadline:
                self.transport.abortConnection()
            await asyncio.sleep(LOOK_AGAIN_SECONDS)


class BoundedRequests(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol

    def log(self, request: BoundedRequest) -> None:
        """No access log: paths hold invite codes."""


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne pushes back neither on a client that stops reading nor on one that never stops sending."""

    _largest = 0
    _unread = 0
    _resting = False

    def sendMessage(self, payload: bytes, *args: Any) -> None:
        if self._keeps_up():
            self._largest = max(self._largest, len(payload))
            super().sendMessage(payload, *args)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Writes at once. Twisted would first ask the event loop to tell it when it can."""
        if self.state == self.STATE_OPEN and not unsent(self.transport) and self.transport.connected:
            sent = self.transport.writeSomeData(data)
            # A failure is returned, and is met again by the ordinary write.
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, sync, chopsize)

    def sendPong(self, payload: bytes | None = None) -> None:
        if self._keeps_up():
            super().sendPong(payload)

    def _keeps_up(self) -> bool:
        if self.state != self.STATE_OPEN:
            return False
        # One frame is not counted, or a page whose first view is over the limit could never open.
        while (waiting := unsent(self.transport)) > MOST_UNSENT + self._largest:
            # After a burst, the network may only be waiting to be offered it.
            self.transport.doWrite()
            if unsent(self.transport) == waiting:
                self._give_up()
                return False
        return True

    def _give_up(self) -> None:
        self.muted, self.closeHandshakeTimeout = True, LINGER_SECONDS
        self.application_queue.put_nowait({"type": "websocket.disconnect", "code": TOO_SLOW})
        self.sendClose(TOO_SLOW)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        queue = self.application_queue
        self._unread = len(payload) + (0 if queue.empty() else self._unread)
        super().onMessage(payload, is_binary)
        if not self._resting and (queue.qsize() > MOST_UNREAD_MESSAGES or self._unread > MOST_UNREAD_BYTES):
            self._resting = True
            self.transport.pauseProducing()
            self._read_when_answered()

    def _read_when_answered(self) -> None:
        if self.muted or self.state != self.STATE_OPEN or self.application_queue.empty():
            self._resting = False
            self.transport.resumeProducing()
        else:
            asyncio.get_running_loop().call_later(LOOK_AGAIN_SECONDS, self._read_when_answered)
