"""Draw one figure from its table."""

from biotopics.pipeline.job import start
from biotopics.plots.render import render

with start() as job:
    render(job.input[0])
