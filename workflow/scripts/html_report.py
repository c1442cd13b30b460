"""Write the report."""

from pathlib import Path

from biotopics.files import atomic_path
from biotopics.pipeline.job import start
from biotopics.report.contents import list_items
from biotopics.report.page import build_page
from biotopics.report.provenance import checksums

with start() as job, atomic_path(job.output[0]) as partial:
    results = Path(job.output[0]).parent
    page = build_page(
        list_items(job.params.sections, results),
        results,
        job.params.config,
        checksums(job.params.config, job.input.data),
        claims=job.input.claims[0] if job.input.claims else None,
    )
    partial.write_text(page, encoding="utf-8")
