"""From abstracts to counts, protein pairs and their ranking."""
