"""Pictures, and characters as files."""
