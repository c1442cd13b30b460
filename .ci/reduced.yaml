# The studies' real data with less work a stage, to check that the whole run holds together.

seed: 0
