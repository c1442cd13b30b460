"""Fit one of the paper's models to the training period, at each number of topics and seed."""

from biotopics.literature.links.fits import save_fits
from biotopics.literature.links.fitting import Effort, fit_grid
from biotopics.literature.links.window import read_window
from biotopics.pipeline.job import start

with start() as job:
    window = read_window(job.input.corpus, "train")
    effort = Effort(**job.params.effort, seed=job.params.seed, n_jobs=job.n_jobs)
    fits = fit_grid(window, job.wildcards.model, effort) if window.has_enough_pairs else []
    save_fits(fits, job.output.fits)
