"""Write the counts of the genes to model, and the subsample that the fits start from."""

from pathlib import Path

import anndata

from biotopics.expression.modelled import draw_rows, read_rows, write_modelled_counts
from biotopics.pipeline.job import start

with start() as job:
    write_modelled_counts(job.input.counts, job.output.counts, job.params.genes)
    data = anndata.read_h5ad(job.output.counts, backed="r")
    rows = draw_rows(data.n_obs, job.params.max_samples, job.params.seed)
    read_rows(data, rows).write_h5ad(job.output.subsample)
    Path(job.output.n_samples).write_text(f"{data.n_obs}\n")
