"""Write the demo's count files, sample sheets and gene sets."""

from pathlib import Path

from biotopics.expression.simulation import write_cells, write_gene_sets, write_sexes
from biotopics.pipeline.job import start

with start() as job:
    write_cells(Path(job.output.cells), Path(job.output.cell_sheet), job.params.seed)
    write_sexes(Path(job.output.sexes), Path(job.output.sex_sheet), job.params.seed)
    write_gene_sets(Path(job.output.gene_sets))
