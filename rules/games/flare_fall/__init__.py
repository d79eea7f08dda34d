"""Flare Fall: tactical science fiction, with Action Points, reactions and damage thresholds."""
