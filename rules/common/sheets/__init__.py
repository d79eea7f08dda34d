"""Sharing, filling in and keeping character sheets."""
