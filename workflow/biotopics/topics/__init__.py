"""Interpret fitted topics, whether their features are words or genes."""
