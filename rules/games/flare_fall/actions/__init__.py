"""Actions, and the AP that they cost."""
