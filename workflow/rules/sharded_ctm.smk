# A CTM fit spread over jobs: from counts.h5ad and start.npz, through rounds, to model.npz.

from biotopics.pipeline import rounds

SHARDING = config["sharding"]


wildcard_constraints:
    round=r"\d+",
    shard=r"\d+",


checkpoint ctm_plan:
    input:
        counts="<results>/work/sharded/{dataset}/counts.h5ad",
        start="<results>/work/sharded/{dataset}/start.npz",
    output:
        plan="<results>/work/sharded/{dataset}/plan.json",
    log:
        "<logs>/ctm_plan/{dataset}.log",
    benchmark:
        "<logs>/ctm_plan/{dataset}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(300, per_input_mb=0.05),
        runtime=minutes(5, per_input_mb=0),
    params:
        code=code("ctm_plan.py"),
        shards=lambda w: COUNTS[w.dataset]["shards"],
        shard_size=SHARDING["shard_size"],
    script:
        "../scripts/ctm_plan.py"


rule ctm_estep:
    input:
        counts=rules.ctm_plan.input.counts,
        plan=rules.ctm_plan.output.plan,
        model=lambda w: rounds.model_before(w.dataset, w.round),
    output:
        shard=temp("<results>/work/sharded/{dataset}/rounds/{round}-shard{shard}.npz"),
    log:
        "<logs>/ctm_estep/{dataset}/{round}-{shard}.log",
    benchmark:
        "<logs>/ctm_estep/{dataset}/{round}-{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=rounds.for_one_shard(memory, 600, per_million=50),
        runtime=rounds.for_one_shard(minutes, 10, per_million=0.5),
    params:
        code=code("ctm_estep.py"),
    script:
        "../scripts/ctm_estep.py"


rule ctm_mstep:
    input:
        shards=lambda w: rounds.shards_of(checkpoints, w.dataset, w.round),
        model=lambda w: rounds.model_before(w.dataset, w.round),
        before=lambda w: rounds.decision_before(w.dataset, w.round),
    output:
        model=temp("<results>/work/sharded/{dataset}/rounds/{round}-model.npz"),
        decision="<results>/work/sharded/{dataset}/decisions/{round}.json",
    log:
        "<logs>/ctm_mstep/{dataset}/{round}.log",
    benchmark:
        "<logs>/ctm_mstep/{dataset}/{round}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(800, per_input_mb=0.1),
        runtime=minutes(10, per_input_mb=0.001),
    params:
        code=code("ctm_mstep.py"),
        tol=SHARDING["tol"],
        max_rounds=SHARDING["max_rounds"],
    script:
        "../scripts/ctm_mstep.py"


# All of a checkpoint's outputs must last, so ctm_mstep, whose model does not, cannot be one itself.
checkpoint ctm_round:
    input:
        decision=rules.ctm_mstep.output.decision,
    output:
        decision="<results>/work/sharded/{dataset}/finished/{round}.json",
    log:
        "<logs>/ctm_round/{dataset}/{round}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(50, per_input_mb=0),
        runtime=minutes(1, per_input_mb=0),
    shell:
        "cp {input.decision:q} {output.decision:q} 2> {log:q}"


rule ctm_gather:
    input:
        unpack(lambda w: rounds.last_round(checkpoints, w.dataset)),
    output:
        model="<results>/work/sharded/{dataset}/model.npz",
    log:
        "<logs>/ctm_gather/{dataset}.log",
    benchmark:
        "<logs>/ctm_gather/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, per_input_mb=2.5),
        runtime=minutes(10, per_input_mb=0.005),
    params:
        code=code("ctm_gather.py"),
    script:
        "../scripts/ctm_gather.py"
