"""Likelihood and link prediction against the number of Gibbs samples averaged."""

from biotopics.literature.links.averaging import average_samples
from biotopics.literature.links.window import read_window
from biotopics.pipeline.job import start

with start() as job:
    window = read_window(job.input.corpus, "train")
    table = average_samples(window, job.params.k, job.params.burn_in, job.params.seed, job.n_jobs)
    job.write_table(table.assign(dataset=job.wildcards.dataset), job.output.table)
