"""Score each model against the number of topics, and mark the rule's pick."""

import anndata

from biotopics.expression.fitting import k_choice_table
from biotopics.pipeline.job import start

with start() as job:
    data = anndata.read_h5ad(job.input.subsample)
    table = k_choice_table(data, **job.params.settings, seed=job.params.seed, n_jobs=job.n_jobs)
    job.write_table(table.assign(dataset=job.wildcards.dataset), job.output.table)
