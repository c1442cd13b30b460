"""Compare the real run's tables with results/published."""

import sys
from pathlib import Path

from biotopics.pipeline.job import start
from biotopics.report.real_run import PUBLISHED
from biotopics.report.verify import verify

with start() as job:
    summary, faults = verify(job.input, Path(job.params.results), PUBLISHED)
    outcome = "\n".join([*faults, summary, f"Differences: {len(faults) or 'none'}."])
    print(outcome)  # to the log
print(outcome)  # to the terminal
if faults:
    sys.exit(1)
