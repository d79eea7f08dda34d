"""Frozen values, limits, refusals and audiences, which everything else is made of."""
