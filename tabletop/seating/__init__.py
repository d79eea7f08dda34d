"""Founding a campaign, and changing its seats. Each change is logged."""
