"""The tables behind Figures 2 and 3, for all corpora."""

import pandas as pd

from biotopics.literature.likelihood_tables import final_likelihoods, learning_curves
from biotopics.pipeline.job import start
from biotopics.tables import read_table

with start() as job:
    runs = pd.concat(read_table(path) for path in job.input.runs)
    job.write_table(learning_curves(runs), job.output.curves)
    job.write_table(final_likelihoods(runs), job.output.final)
