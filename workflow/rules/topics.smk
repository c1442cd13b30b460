# The reported CTM and LDA of each count data set: genes, K, restarts, interpretation and export.
# The counts and the first CTM lie where the rules of sharded_ctm.smk look for them.

TOPICS = config["topics"]


checkpoint choose_genes:
    input:
        counts="<results>/work/counts/{dataset}/counts.h5ad",
    output:
        counts="<results>/work/sharded/{dataset}/counts.h5ad",
        subsample="<results>/work/topics/{dataset}/subsample.h5ad",
        n_samples="<results>/work/topics/{dataset}/n_samples.txt",
    log:
        "<logs>/choose_genes/{dataset}.log",
    benchmark:
        "<logs>/choose_genes/{dataset}.tsv"
    priority: 90
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(1000, per_input_mb=0.2),
        runtime=minutes(10, per_input_mb=0.005),
    params:
        code=code("choose_genes.py"),
        genes=TOPICS["genes"],
        max_samples=TOPICS["max_samples"],
        seed=config["seed"],
    script:
        "../scripts/choose_genes.py"


rule read_gene_sets:
    input:
        subsample=rules.choose_genes.output.subsample,
        gene_sets=lambda w: files(COUNTS[w.dataset]["gene_sets"]),
    output:
        table="<results>/work/topics/{dataset}/gene_sets.tsv",
    log:
        "<logs>/read_gene_sets/{dataset}.log",
    benchmark:
        "<logs>/read_gene_sets/{dataset}.tsv"
    priority: 90  # bad input should stop the run before the fits start
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_input_mb=10),
        runtime=minutes(5),
    params:
        code=code("read_gene_sets.py"),
    script:
        "../scripts/read_gene_sets.py"


rule choose_k:
    input:
        subsample=rules.choose_genes.output.subsample,
    output:
        table="<results>/expression/{dataset}/k_choice.tsv",
    log:
        "<logs>/choose_k/{dataset}.log",
    benchmark:
        "<logs>/choose_k/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=memory(700, per_input_mb=60),
        runtime=minutes(15, per_input_mb=1),
    params:
        code=code("choose_k.py"),
        settings=TOPICS["k_choice"],
        seed=config["seed"],
    script:
        "../scripts/choose_k.py"


rule fit_topics:
    input:
        subsample=rules.choose_genes.output.subsample,
        choice=lambda w: rules.choose_k.output.table if COUNTS[w.dataset]["k"] == "auto" else [],
    output:
        ctm="<results>/work/sharded/{dataset}/start.npz",
        lda="<results>/work/topics/{dataset}/lda.npz",
        other_restarts="<results>/work/topics/{dataset}/other_restarts.npz",
    log:
        "<logs>/fit_topics/{dataset}.log",
    benchmark:
        "<logs>/fit_topics/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=memory(700, per_input_mb=100),
        runtime=minutes(10, per_input_mb=0.5),
    params:
        code=code("fit_topics.py"),
        k=lambda w: COUNTS[w.dataset]["k"],
        restarts=TOPICS["restarts"],
        seed=config["seed"],
    script:
        "../scripts/fit_topics.py"


rule describe_topics:
    input:
        counts=rules.choose_genes.output.counts,
        ctm=branch(
            lambda w: COUNTS[w.dataset]["shards"]
            or int(Path(checkpoints.choose_genes.get(**w).output.n_samples).read_text())
            > TOPICS["max_samples"],
            then="<results>/work/sharded/{dataset}/model.npz",
            otherwise=rules.fit_topics.output.ctm,
        ),
        lda=rules.fit_topics.output.lda,
        other_restarts=rules.fit_topics.output.other_restarts,
        gene_sets=branch(
            lambda w: bool(COUNTS[w.dataset]["gene_sets"]), rules.read_gene_sets.output.table
        ),
    output:
        topics="<results>/expression/{dataset}/topics.tsv",
        distinctive_genes="<results>/expression/{dataset}/distinctive_genes.tsv",
        enrichment="<results>/expression/{dataset}/enrichment.tsv",
        topic_labels="<results>/expression/{dataset}/topic_labels.tsv",
        topic_structure="<results>/expression/{dataset}/topic_structure.tsv",
        topic_genes="<results>/expression/{dataset}/topic_genes.tsv",
        topic_correlation="<results>/expression/{dataset}/topic_correlation.tsv",
        topic_graph="<results>/expression/{dataset}/topic_graph.tsv",
        proportions="<results>/expression/{dataset}/topic_proportions.tsv",
        gene_weights="<results>/expression/{dataset}/gene_weights.tsv",
        h5ad="<results>/expression/{dataset}/topics.h5ad",
        ctm="<results>/expression/{dataset}/ctm.npz",
        lda="<results>/expression/{dataset}/lda.npz",
    log:
        "<logs>/describe_topics/{dataset}.log",
    benchmark:
        "<logs>/describe_topics/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=memory(1000, per_input_mb=1),
        runtime=minutes(10, per_input_mb=0.03),
    params:
        code=code("describe_topics.py"),
        seed=config["seed"],
    script:
        "../scripts/describe_topics.py"


for name, entry in FITTED_COUNTS.items():
    shown = ["k_choice.png"] if entry["k"] == "auto" else []
    shown += ["topics.tsv", "topic_structure.png", "topic_genes.png"]
    shown += ["topic_correlation.png", "topic_graph.png"]
    shown += ["distinctive_genes.tsv", "enrichment.tsv", "topic_labels.tsv"]
    shown += ["topic_proportions.tsv", "gene_weights.tsv", "topics.h5ad", "ctm.npz", "lda.npz"]
    show(f"Topics of {name}", *(f"<results>/expression/{name}/{file}" for file in shown))
