"""Judge the studies' claims."""

from biotopics.pipeline.job import start
from biotopics.report.claims import judge_claims

with start() as job:
    job.write_table(judge_claims(job.input, job.params.datasets), job.output[0])
