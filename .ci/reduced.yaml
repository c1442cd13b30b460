# The studies' real data with less work a stage, to check that the whole run holds together.

classification: {k: [5], headline_k: 5, folds: 2}
