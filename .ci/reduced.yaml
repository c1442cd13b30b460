# The studies' real data with less work a stage, to check that the whole run holds together.

classification: {k: [5], headline_k: 5, folds: 2}
topics: {genes: 500, restarts: 2, k_choice: {grid: [4, 6], restarts: 2, max_samples: 300}}
