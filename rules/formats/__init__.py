"""Reading people's files."""
