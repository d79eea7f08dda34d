"""A connection on which a test decides when each command and each reply gets through."""

import json

from tests.browser.party import live


class SlowLine:
    """Set `holds` to "commands" or "replies". A page that loads afterwards has a clear line."""

    def __init__(self, page):
        self.page = page
        self.holds = None
        self.commands = []
        self._held = []
        page.route_web_socket("**/socket?*", self._connect)
        # Polls are left unanswered, or they would carry what the socket holds back.
        page.route("**/poll?*", lambda route: None)
        page.on("framenavigated", self._clear)

    def _clear(self, _frame):
        self.holds = None
        self._held = []

    def _connect(self, route):
        self.route, server = route, route.connect_to_server()

        def from_page(message):
            is_command = "move" in json.loads(message)
            if is_command:
                self.commands.append(json.loads(message))
            self._pass(server, message, held=is_command and self.holds == "commands")

        def from_server(message):
            is_pong = json.loads(message)["type"] == "pong"
            self._pass(route, message, held=self.holds == "replies" and not is_pong)

        route.on_message(from_page)
        server.on_message(from_server)

    def _pass(self, to, message, *, held):
        if held:
            self._held.append((to, message))
        else:
            to.send(message)

    def release(self):
        held, self._held, self.holds = self._held, [], None
        for to, message in held:
            to.send(message)

    def wait_for_commands(self, count):
        for _ in range(600):
            if len(self.commands) >= count:
                return
            self.page.evaluate("new Promise(requestAnimationFrame)")
        raise AssertionError(f"The page sent only {self.commands}")

    def deliver_late(self, command):
        """A command that was still on its way when its page was left reaches the server after all."""
        other = self.page.context.new_page()
        other.goto(self.page.table)
        reply = live(other).evaluate("async c => (await scriptNamed('socket.js')).send(c)", command)
        other.close()
        assert "error" not in reply, reply
