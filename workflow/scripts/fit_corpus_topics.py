"""Fit the combined ranker's chains to all the abstracts, and describe the best one's topics."""

from biotopics.literature.links.fits import save_fits
from biotopics.literature.links.fitting import Effort, fit_pool
from biotopics.literature.links.window import read_window
from biotopics.literature.topic_table import describe_topics
from biotopics.pipeline.job import start

with start() as job:
    window = read_window(job.input.corpus, "all")
    pool = fit_pool(window, Effort(**job.params.effort, seed=job.params.seed, n_jobs=job.n_jobs))
    save_fits(pool.fits, job.output.pool)
    pool.best.save(job.output.model)
    topics = describe_topics(pool.best, window)
    job.write_table(topics.assign(dataset=job.wildcards.dataset), job.output.topics)
