"""One corpus's rows of Tables 2 to 4, of the Wilcoxon tests and of Figure 4."""

from biotopics.literature.links.fits import load_fits
from biotopics.literature.links.paper_tables import paper_tables
from biotopics.literature.links.window import read_window
from biotopics.pipeline.job import start

with start() as job:
    window, fits = read_window(job.input.corpus, "train"), load_fits(*job.input.fits)
    tables = paper_tables(window, fits, job.params.paper, job.params.bootstrap, job.params.seed)
    for name, table in tables.items():
        job.write_table(table.assign(dataset=job.wildcards.dataset), job.output[name])
