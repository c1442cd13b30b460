"""Check a table of curated pairs, and keep its two columns of symbols."""

from biotopics.literature.links.curated import read_interactions
from biotopics.pipeline.job import start

with start() as job:
    job.write_table(read_interactions(job.input.table), job.output.pairs)
