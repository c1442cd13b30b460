"""Give new samples the topic proportions of a saved model."""

from pathlib import Path

import anndata

from biotopics.expression.new_samples import compare_genes, topic_proportions
from biotopics.models.storage import load
from biotopics.pipeline.job import start

with start() as job:
    model = load(job.input.model).set_params(n_jobs=job.n_jobs)
    counts = anndata.read_h5ad(job.input.counts)
    genes = compare_genes(Path(job.input.model), model, counts.var_names)
    proportions = topic_proportions(model, counts)
    job.write_table(genes.assign(dataset=job.wildcards.dataset), job.output.genes)
    job.write_table(proportions.assign(dataset=job.wildcards.dataset), job.output.proportions)
