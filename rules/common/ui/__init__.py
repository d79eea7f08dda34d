"""The buttons and panels that games share."""
