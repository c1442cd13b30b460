"""Likelihood and link prediction against the number of Gibbs samples averaged."""

from biotopics.literature.links.averaging import average_samples
from biotopics.literature.links.fitting import Effort
from biotopics.literature.links.window import read_window
from biotopics.pipeline.job import start

with start() as job:
    window = read_window(job.input.corpus, "train")
    effort = Effort(**job.params.effort, seed=job.params.seed, n_jobs=job.n_jobs)
    table = average_samples(window, effort)
    job.write_table(table.assign(dataset=job.wildcards.dataset), job.output.table)
