"""Rank the pairs that no abstract mentions together, and the partners of named proteins."""

from biotopics import load
from biotopics.literature.links.combined import Lessons, StandardFeatures
from biotopics.literature.links.curated import load_curated
from biotopics.literature.links.fits import load_fits
from biotopics.literature.links.hypotheses import Hypotheses
from biotopics.literature.links.window import read_window
from biotopics.pipeline.job import start

with start() as job:
    corpus, sizes, name = job.input.corpus, job.params.sizes, job.wildcards.dataset
    earlier_pool = load_fits(job.input.earlier_pool)
    lessons = Lessons(read_window(corpus, job.params.earlier), earlier_pool, job.params.seed)
    window = read_window(corpus, "all")
    features = StandardFeatures(window, load_fits(job.input.pool))
    curated = load_curated(window, job.input.curated)
    hypotheses = Hypotheses(features, lessons, load(job.input.model), curated)

    best = hypotheses.best(sizes["hypotheses"])
    job.write_table(best.assign(dataset=name), job.output.hypotheses)
    partners = hypotheses.partners(job.params.partners_of, sizes["partners"])
    job.write_table(partners.assign(dataset=name), job.output.partners)
