import pytest

# So that a failed `refused` shows both sides of its comparison.
pytest.register_assert_rewrite("tests.rules.table")
