# The target `demo`: every stage, on small simulated data with planted answers.

datasets: []
