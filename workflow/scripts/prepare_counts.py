"""Read one data set's count files, and list whatever was dropped or decided."""

from pathlib import Path

from biotopics.expression.changes import Changes
from biotopics.expression.preparation import prepare_counts
from biotopics.files import atomic_path
from biotopics.pipeline.job import start

with start() as job:
    changes = Changes()
    paths = [Path(path) for path in job.input.counts]
    sheet = Path(job.input.sheet) if job.input.sheet else None
    counts = prepare_counts(job.params.entry, paths, sheet, changes)
    with atomic_path(job.output.counts) as partial:
        counts.write_h5ad(partial)

    job.write_table(changes.table(), job.output.changes)
    changes.add("sample", counts.obs_names, "read", "")
    changes.add("gene", counts.var_names, "read", "")
    job.write_table(changes.summary().assign(dataset=job.wildcards.dataset), job.output.summary)
