# The studies' real data with less work a stage, to check that the whole run holds together.

likelihood: {restarts: 3, iterations: 40}
links: {k: [10], headline_k: 10, pooled_k: [10], seeds: 1, iterations: 60, bootstrap: 50}
classification: {k: [5], headline_k: 5, folds: 2}
topics: {genes: 500, restarts: 2, k_choice: {grid: [4, 6], restarts: 2, max_samples: 300}}
