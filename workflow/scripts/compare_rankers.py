"""Test the baselines, the topic models and the combined ranker on one corpus's test period."""

from biotopics.literature.links.combined import Lessons
from biotopics.literature.links.curated import load_curated
from biotopics.literature.links.fits import load_fits
from biotopics.literature.links.rankers import ranker_tables
from biotopics.literature.links.window import read_window
from biotopics.pipeline.job import start

with start() as job:
    corpus, seed = job.input.corpus, job.params.seed
    lessons = Lessons(read_window(corpus, "early"), load_fits(job.input.early_pool), seed)
    window = read_window(corpus, "train")
    fits = [fit for fit in load_fits(*job.input.fits) if (fit.k, fit.restart) == (job.params.k, 0)]
    pool, curated = load_fits(job.input.pool), load_curated(window, job.input.curated)
    tables = ranker_tables(window, fits, pool, lessons, curated, job.params.bootstrap, seed)
    for name, table in tables.items():
        job.write_table(table.assign(dataset=job.wildcards.dataset), job.output[name])
