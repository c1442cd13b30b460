"""Follow many Gibbs and CVB runs on one corpus's training period."""

from biotopics.literature.likelihood import compare_inference
from biotopics.literature.links.window import read_window
from biotopics.pipeline.job import start

with start() as job:
    counts = read_window(job.input.corpus, "train").counts
    runs = compare_inference(
        counts, job.params.alpha, **job.params.settings, seed=job.params.seed, n_jobs=job.n_jobs
    )
    job.write_table(runs.assign(dataset=job.wildcards.dataset), job.output.runs)
