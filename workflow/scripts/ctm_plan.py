"""Cut a data set's rows into shards."""

import numpy as np

from biotopics.pipeline.job import start
from biotopics.pipeline.shards import plan_shards, write_json

with start() as job:
    with np.load(job.input.start) as model:
        n_topics = len(model["mean_"])
    plan = plan_shards(job.input.counts, n_topics, job.params.shards, job.params.shard_size)
    write_json(job.output.plan, plan)
