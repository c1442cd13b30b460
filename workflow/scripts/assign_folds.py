"""Put one data set's labelled samples into folds."""

import anndata

from biotopics.expression.folds import assign_folds
from biotopics.pipeline.job import start

with start() as job:
    samples = anndata.read_h5ad(job.input.counts, backed="r").obs
    folds = assign_folds(
        job.wildcards.dataset, samples, seed=job.params.seed, **job.params.settings
    )
    job.write_table(folds, job.output.folds)
