"""The CPU and memory that servers have used. For Linux."""

import re
import time
from pathlib import Path


def cpu_ms(*servers):
    """Of every thread, ended ones too, to the nanosecond."""
    return sum(1000 * time.clock_gettime(_cpu_clock(server.process.pid)) for server in servers)


def memory_kb(*servers, peak=False):
    states = (Path(f"/proc/{server.process.pid}/status").read_text() for server in servers)
    return sum(int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s+(\d+)", state)[1]) for state in states)


def _cpu_clock(pid):
    """What C's `clock_getcpuclockid` gives, which Python lacks."""
    return (~pid << 3) | 2
