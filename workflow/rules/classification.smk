# The poster: topics of X and Y genes (experiment 1), and accuracy of features (experiments 2 and 3).

from biotopics.pipeline.studies import study_numbers

CLASSIFICATION = config["classification"]
CLASSIFIED = [name for name, entry in FITTED_COUNTS.items() if entry["label"] and entry["classify"]]
SEX_LINKED = [name for name, entry in FITTED_COUNTS.items() if entry["xy_topics"]]


rule find_xy_topics:
    input:
        counts=rules.prepare_counts.output.counts,
    output:
        topics="<results>/expression/{dataset}/xy_topics.tsv",
        correlations="<results>/expression/{dataset}/xy_correlations.tsv",
        figure="<results>/expression/{dataset}/xy_genes.tsv",
        by_k="<results>/expression/{dataset}/xy_by_k.tsv",
    log:
        "<logs>/find_xy_topics/{dataset}.log",
    benchmark:
        "<logs>/find_xy_topics/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_input_mb=10),
        runtime=minutes(10, per_input_mb=1),
    params:
        code=code("find_xy_topics.py"),
        k=lambda w: COUNTS[w.dataset]["xy_topics"],
        ks=lambda w: sorted({*range(2, 7), COUNTS[w.dataset]["xy_topics"]}),
        poster=lambda w: study_numbers("poster", COUNTS[w.dataset]["study"]),
        seed=config["seed"],
    script:
        "../scripts/find_xy_topics.py"


rule assign_folds:
    input:
        counts=rules.prepare_counts.output.counts,
    output:
        folds="<results>/expression/{dataset}/folds.tsv",
    log:
        "<logs>/assign_folds/{dataset}.log",
    benchmark:
        "<logs>/assign_folds/{dataset}.tsv"
    priority: 100  # a class that is too small should stop the run before any fit
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, per_input_mb=0.2),
        runtime=minutes(10, per_input_mb=0),
    params:
        code=code("assign_folds.py"),
        settings=pick(CLASSIFICATION, "folds", "max_samples"),
        seed=config["seed"],
    script:
        "../scripts/assign_folds.py"


rule cross_validate:
    input:
        counts=rules.prepare_counts.output.counts,
        folds=rules.assign_folds.output.folds,
    output:
        predictions="<results>/work/classification/{dataset}/predictions.tsv",
    log:
        "<logs>/cross_validate/{dataset}.log",
    benchmark:
        "<logs>/cross_validate/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=memory(3000, per_input_mb=1),
        runtime=minutes(60, per_input_mb=0.1),
    params:
        code=code("cross_validate.py"),
        ks=sorted({*CLASSIFICATION["k"], CLASSIFICATION["headline_k"]}),
        genes=CLASSIFICATION["genes"],
        seed=config["seed"],
    script:
        "../scripts/cross_validate.py"


rule tabulate_accuracy:
    input:
        predictions=expand(rules.cross_validate.output.predictions, dataset=CLASSIFIED),
    output:
        accuracy="<results>/expression/accuracy.tsv",
        headline="<results>/expression/accuracy_headline.tsv",
        figure="<results>/expression/accuracy_by_k.tsv",
        confusions=expand("<results>/expression/{dataset}/confusion.tsv", dataset=CLASSIFIED),
    log:
        "<logs>/tabulate_accuracy.log",
    benchmark:
        "<logs>/tabulate_accuracy.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, per_input_mb=10),
        runtime=minutes(10),
    params:
        code=code("tabulate_accuracy.py"),
        headline_k=CLASSIFICATION["headline_k"],
        poster={name: study_numbers("poster", COUNTS[name]["study"]) for name in CLASSIFIED},
    script:
        "../scripts/tabulate_accuracy.py"


for name in SEX_LINKED:
    show(
        "Topics of X and Y genes",
        f"<results>/expression/{name}/xy_topics.tsv",
        f"<results>/expression/{name}/xy_correlations.tsv",
        f"<results>/expression/{name}/xy_genes.png",
        f"<results>/expression/{name}/xy_by_k.tsv",
    )
if CLASSIFIED:
    show(
        "Classification",
        "<results>/expression/accuracy_headline.tsv",
        "<results>/expression/accuracy_by_k.png",
        *expand("<results>/expression/{dataset}/confusion.png", dataset=CLASSIFIED),
        "<results>/expression/accuracy.tsv",
    )
