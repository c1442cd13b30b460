"""Check a table of curated pairs, and keep its two columns of symbols, brought up to date."""

from biotopics.literature.lexicon import read_lexicon
from biotopics.literature.links.curated import read_interactions, update_symbols
from biotopics.pipeline.job import start

with start() as job:
    pairs = update_symbols(read_interactions(job.input.table), read_lexicon(job.input.lexicon))
    job.write_table(pairs, job.output.pairs)
