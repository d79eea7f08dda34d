"""Notes, handouts and the party notebook."""
