"""Join the last round's rows to its model."""

from biotopics.models.sharded import Posterior, Statistics, gather
from biotopics.models.storage import load
from biotopics.pipeline.job import start
from biotopics.pipeline.rounds import read_json
from biotopics.pipeline.shards import read_record

with start() as job:
    decision = read_json(job.input.decision)
    if not decision["converged"]:
        print("CTM stopped at sharding.max_rounds before it converged. Raise max_rounds.")
    shards = (
        (read_record(path, Statistics), read_record(path, Posterior)) for path in job.input.shards
    )
    model = gather(load(job.input.model), shards, decision["trace"], decision["converged"])
    model.save(job.output.model)
