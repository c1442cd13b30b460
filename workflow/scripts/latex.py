"""Write one table as LaTeX."""

from biotopics.files import atomic_path
from biotopics.pipeline.job import start
from biotopics.report.contents import read_caption
from biotopics.report.latex import to_latex
from biotopics.tables import read_table

with start() as job, atomic_path(job.output[0]) as partial:
    title, _ = read_caption(job.input.caption)
    partial.write_text(to_latex(read_table(job.input.table), title), encoding="utf-8")
