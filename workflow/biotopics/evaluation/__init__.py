"""Held-out likelihood, ranking measures and significance."""
