"""Sum a round's statistics, update μ, Σ and β, and decide whether another round follows."""

from pathlib import Path

from biotopics.models.sharded import Statistics, has_converged, m_step
from biotopics.models.storage import load
from biotopics.pipeline.job import start
from biotopics.pipeline.rounds import read_json
from biotopics.pipeline.shards import read_record, remove_all_but, write_json

with start() as job:
    trace = read_json(job.input.before[0])["trace"] if job.input.before else []
    shards = (read_record(path, Statistics) for path in job.input.shards)
    model, bound = m_step(load(job.input.model), shards, rounds_before=len(trace))
    trace.append(bound)
    print(f"Round {len(trace)}: the bound is {bound:.5f} a token")
    converged = has_converged(trace, job.params.tol)
    another = not converged and len(trace) < job.params.max_rounds
    model.save(job.output.model)
    write_json(
        job.output.decision, {"trace": trace, "converged": converged, "another_round": another}
    )
    remove_all_but(Path(job.output.model).parent, [*job.input, *job.output])
