from unittest.mock import Mock

import pytest
from django.db import OperationalError

from tabletop.archives import housekeeping


@pytest.mark.parametrize(
    ("error", "traced"), [(OperationalError("down"), False), (ValueError("a bug"), True)]
)
def test_a_sweep_during_an_outage_is_one_warning_and_a_bug_is_traced(monkeypatch, error, traced):
    monkeypatch.setattr(housekeeping, "sweep", Mock(side_effect=error))
    monkeypatch.setattr(housekeeping, "logger", logger := Mock())
    housekeeping.try_to_sweep()
    assert (logger.warning.called, logger.exception.called) == (not traced, traced)
