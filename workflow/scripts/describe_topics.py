"""Write the tables and exports of a data set's reported models."""

import shutil

import anndata
import numpy as np

from biotopics.expression import export
from biotopics.expression.fitting import MODELS, stack_models
from biotopics.expression.interpretation import interpret
from biotopics.models.storage import load
from biotopics.pipeline.job import start
from biotopics.tables import read_table

with start() as job:
    dataset = job.wildcards.dataset
    data = anndata.read_h5ad(job.input.counts, backed="r")
    gene_sets = read_table(job.input.gene_sets) if job.input.gene_sets else None
    restarts = np.load(job.input.other_restarts)

    results = {}
    for name in MODELS:
        model = load(job.input[name]).set_params(n_jobs=job.n_jobs)
        results[name] = interpret(model, restarts[name], data, gene_sets, job.params.seed)
        shutil.copyfile(job.input[name], job.output[name])

    for stem in results["ctm"].tables:
        table = stack_models({name: result.tables[stem] for name, result in results.items()})
        job.write_table(table.assign(dataset=dataset), job.output[stem])
    export.write_h5ad(job.input.counts, results, job.notes[dataset], job.output.h5ad)
    export.write_proportions(results, data.obs_names, job.output.proportions)
    export.write_gene_weights(results, data.var_names, job.output.gene_weights)
