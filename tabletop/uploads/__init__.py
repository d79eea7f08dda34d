"""The pictures that a campaign holds: receiving, showing and erasing them."""
