"""Compiled inner loops, each beside the equation that it computes."""
