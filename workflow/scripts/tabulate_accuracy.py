"""Turn every data set's predictions into the accuracy tables and confusion matrices."""

import pandas as pd

from biotopics.expression.accuracy import accuracy_table, confusion_table, headline_table
from biotopics.pipeline.job import start
from biotopics.tables import read_table

with start() as job:
    k, tables = job.params.headline_k, {}
    for (name, poster), source, confusion in zip(
        job.params.poster.items(), job.input.predictions, job.output.confusions, strict=True
    ):
        predictions = read_table(source)
        tables[name] = accuracy_table(predictions, k, poster.get("accuracy", {}))
        job.write_table(confusion_table(predictions, k).assign(dataset=name), confusion)

    accuracy = pd.concat(tables, names=["dataset", None]).reset_index("dataset")
    accuracy = accuracy.dropna(axis="columns", how="all")  # own data has no poster numbers
    job.write_table(accuracy, job.output.accuracy)
    job.write_table(accuracy, job.output.figure)
    job.write_table(headline_table(accuracy), job.output.headline)
