"""Put the data sets' tables one below the other. Each output takes the inputs of the same name."""

import pandas as pd

from biotopics.pipeline.job import start
from biotopics.tables import read_table

with start() as job:
    for name, path in job.output.items():
        table = pd.concat(map(read_table, job.input[name]), ignore_index=True)
        job.write_table(table, path)
