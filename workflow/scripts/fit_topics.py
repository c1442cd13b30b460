"""Fit each model several times, and keep the best fit and the others' topics."""

import anndata
import numpy as np

from biotopics.expression.fitting import MODELS, fit_best
from biotopics.pipeline.job import start
from biotopics.tables import read_table

with start() as job:
    data = anndata.read_h5ad(job.input.subsample)
    if job.params.k == "auto":
        sizes = read_table(job.input.choice).query("chosen").set_index("model")["k"]
    else:
        sizes = dict.fromkeys(MODELS, job.params.k)

    other_restarts = {}
    for name in MODELS:
        fit = fit_best(name, data, sizes[name], job.params.restarts, job.params.seed, job.n_jobs)
        fit.model.save(job.output[name])
        other_restarts[name] = fit.other_restarts
    np.savez(job.output.other_restarts, allow_pickle=False, **other_restarts)
