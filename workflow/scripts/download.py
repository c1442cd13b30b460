"""Download one file."""

from pathlib import Path

from biotopics.pipeline.download import download
from biotopics.pipeline.job import start

with start() as job:
    download(job.params.url, job.params.sha256, Path(job.output[0]))
