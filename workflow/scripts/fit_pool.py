"""Fit the combined ranker's chains to a window that it learns from or is tested on."""

from biotopics.literature.links.fits import save_fits
from biotopics.literature.links.fitting import Effort, fit_pool
from biotopics.literature.links.window import read_window
from biotopics.pipeline.job import start

with start() as job:
    window = read_window(job.input.corpus, job.wildcards.window)
    effort = Effort(**job.params.effort, seed=job.params.seed, n_jobs=job.n_jobs)
    save_fits(fit_pool(window, effort).fits if window.has_enough_pairs else [], job.output.pool)
