"""Run one round's E-step on one shard of the rows."""

from biotopics.models.sharded import e_step
from biotopics.models.storage import load
from biotopics.pipeline.job import start
from biotopics.pipeline.rounds import read_json
from biotopics.pipeline.shards import read_shard, write_records

with start() as job:
    shard = read_json(job.input.plan)[int(job.wildcards.shard)]
    counts = read_shard(job.input.counts, shard["first"], shard["last"])
    write_records(job.output.shard, *e_step(load(job.input.model), counts, job.n_jobs))
