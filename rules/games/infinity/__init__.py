"""Infinity RPG: an unofficial fan adaptation, with face-to-face rolls, Action Pools and Reactions."""
