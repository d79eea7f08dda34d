class HostingError(Exception):
    """Something only the host can put right. The message says what to do, and needs no traceback."""
