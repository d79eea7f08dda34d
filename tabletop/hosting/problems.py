class HostingError(Exception):
    """Something only the host can put right. The message says what to do, and needs no traceback."""


def reason(error: Exception) -> str:
    """The system's own few words for a failure, to go in brackets."""
    return getattr(error, "strerror", None) or str(error).partition("\n")[0]
