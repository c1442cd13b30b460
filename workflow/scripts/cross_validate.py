"""Predict one data set's labels from each kind of features."""

import anndata

from biotopics.expression.classification import cross_validate
from biotopics.pipeline.job import start
from biotopics.tables import read_table

with start() as job:
    folds = read_table(job.input.folds)
    counts = anndata.read_h5ad(job.input.counts, backed="r").X[folds["row"].to_numpy()]
    predictions = cross_validate(
        counts, folds, job.params.ks, job.params.genes, job.params.seed, job.n_jobs
    )
    job.write_table(predictions, job.output.predictions)
