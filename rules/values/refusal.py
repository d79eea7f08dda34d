"""The one way a command is turned down."""

from typing import Any


class Refusal(Exception):
    """A code for programs and a sentence for people. Nothing has changed when one is raised.

    `detail` is JSON that helps the page respond: the field at fault, corrected spellings to
    offer, the next die to ask for.
    """

    def __init__(self, code: str, message: str, **detail: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.detail = detail

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.detail}
