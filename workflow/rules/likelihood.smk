# The paper's Figures 2 and 3: Gibbs against CVB by held-out likelihood.


rule compare_inference:
    input:
        corpus=rules.count_abstracts.output.corpus,
    output:
        runs="<results>/work/likelihood/{dataset}/runs.tsv",
    log:
        "<logs>/compare_inference/{dataset}.log",
    benchmark:
        "<logs>/compare_inference/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 16
    resources:
        mem_mb=memory(700, per_input_mb=30),
        runtime=minutes(15, per_input_mb=1),
    params:
        code=code("compare_inference.py"),
        alpha=lambda w: ABSTRACTS[w.dataset]["likelihood_alpha"],
        settings=config["likelihood"],
        seed=config["seed"],
    script:
        "../scripts/compare_inference.py"


rule tabulate_likelihood:
    input:
        runs=expand(rules.compare_inference.output.runs, dataset=ABSTRACTS),
    output:
        curves="<results>/literature/fig2_loglik.tsv",
        final="<results>/literature/fig3_histograms.tsv",
    log:
        "<logs>/tabulate_likelihood.log",
    benchmark:
        "<logs>/tabulate_likelihood.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=minutes(5),
    params:
        code=code("tabulate_likelihood.py"),
    script:
        "../scripts/tabulate_likelihood.py"


if ABSTRACTS:
    show(
        "Held-out likelihood",
        "<results>/literature/fig2_loglik.png",
        "<results>/literature/fig3_histograms.png",
    )
