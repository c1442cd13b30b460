"""Which files the jobs of a CTM fit in shards wait for. The Snakefile imports it, so it is light.

A round reads the model of the one before (the first reads `start.npz`). It writes its shards and
the next model under `rounds/`, which is emptied as the fit goes on, and a decision, which is kept.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from biotopics.pipeline.resources import Estimate


def read_json(path: str | Path) -> Any:
    return json.loads(Path(path).read_text())


def model_before(dataset: str, round: int | str) -> str:
    """The model that a round's E-steps run under."""
    name = "start.npz" if int(round) == 1 else f"rounds/{int(round) - 1}-model.npz"
    return _path(dataset, name)


def decision_before(dataset: str, round: int | str) -> list[str]:
    return [] if int(round) == 1 else [_path(dataset, f"decisions/{int(round) - 1}.json")]


def shards_of(checkpoints: Any, dataset: str, round: int | str) -> list[str]:
    """What a round's E-steps write."""
    plan = read_json(checkpoints.ctm_plan.get(dataset=dataset).output.plan)
    return [_path(dataset, f"rounds/{round}-shard{shard}.npz") for shard in range(len(plan))]


def last_round(checkpoints: Any, dataset: str) -> dict[str, Any]:
    """The files of the last round. Asking a checkpoint for an unfinished round schedules it."""
    round = 1
    while True:
        decision = checkpoints.ctm_round.get(dataset=dataset, round=round).output.decision
        if not read_json(decision)["another_round"]:
            shards = shards_of(checkpoints, dataset, round)
            return {"model": model_before(dataset, round), "shards": shards, "decision": decision}
        round += 1


def for_one_shard(
    resource: Callable[[float, float], Estimate], base: float, per_million: float
) -> Estimate:
    """An E-step's memory or run time, from the size of its own shard and not of the whole file."""

    def estimate(wildcards: Any, input: Any, attempt: int) -> int:
        size = read_json(input.plan)[int(wildcards.shard)]["size"]
        return resource(base + per_million * size / 1e6, 0)(wildcards, [], attempt)

    return estimate


def _path(dataset: str, name: str) -> str:
    return f"<results>/work/sharded/{dataset}/{name}"
