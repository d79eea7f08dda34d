"""The receiving end of parts that come as differences, written as the browser's is."""

import re


class Patches:
    def __init__(self):
        self.held = {}

    def applied(self, frame):
        """The frame with every part as whole HTML."""
        if frame.get("whole"):
            self.held = {}
        for id in frame.get("gone", ()):
            del self.held[id]
        return frame | {"parts": list(map(self._whole, frame["parts"]))} if "parts" in frame else frame

    def _whole(self, part):
        if isinstance(part, dict):
            tags = re.findall(r"[^>]*>|[^>]+$", self.held[part["id"]])
            part = "".join(p if isinstance(p, str) else "".join(tags[slice(*p)]) for p in part["pieces"])
        self.held[re.search(r' id="([^"]+)"', part)[1]] = part
        return part
