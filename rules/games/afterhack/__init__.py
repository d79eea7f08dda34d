"""Afterhack: a fan reworking of a post-apocalyptic game, with effect numbers, tasks and a countdown."""
