"""Predicting which entities will be mentioned together: pairs, scores and their evaluation."""
