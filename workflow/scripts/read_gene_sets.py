"""Keep the members of a data set's gene sets that are among its modelled genes."""

import anndata

from biotopics.expression.gene_sets import read_gene_sets
from biotopics.pipeline.job import start

with start() as job:
    genes = anndata.read_h5ad(job.input.subsample, backed="r").var_names
    job.write_table(read_gene_sets(job.input.gene_sets, genes), job.output.table)
