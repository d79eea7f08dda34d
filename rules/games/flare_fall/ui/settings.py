"""The GM's table of actions."""

from rules.core.view import View
from rules.engine.forms import fields_of
from rules.ui.forms import Field


def action_table(view: View) -> Field | None:
    return fields_of(view, view.state.options).find("actions")
