"""Copy the real run's tables, figures and report to results/published."""

from pathlib import Path

from biotopics.pipeline.job import start
from biotopics.report.publish import publish
from biotopics.report.real_run import PUBLISHED

with start() as job:
    publish(job.input, Path(job.params.results), PUBLISHED)
print(f"Published {len(job.input)} files to {PUBLISHED}.")
