# The paper's link prediction: Tables 2 to 4, the Wilcoxon tests and Figure 4.

from biotopics.pipeline.studies import study_numbers

LINKS = config["links"]
TESTED = [name for name, entry in ABSTRACTS.items() if entry["split"] != "none"]
HEADLINE_K = LINKS["headline_k"]
GRID = {"ks": sorted({HEADLINE_K, *LINKS["k"]}), **pick(LINKS, "seeds", "iterations")}
ONE_FIT = {**GRID, "ks": [HEADLINE_K], "seeds": 1}  # for CTM, which only meets the baselines
PAPER_TABLES = {
    "accuracy": "table2_accuracy",
    "average_precision": "table3_average_precision",
    "similarity": "table4_similarity",
    "wilcoxon": "wilcoxon",
    "network": "fig4_network",
}


rule fit_link_models:
    input:
        corpus=rules.count_abstracts.output.corpus,
    output:
        fits="<results>/work/links/{dataset}/{model}.npz",
    log:
        "<logs>/fit_link_models/{dataset}/{model}.log",
    benchmark:
        "<logs>/fit_link_models/{dataset}/{model}.tsv"
    wildcard_constraints:
        model="gibbs|cvb|plsa|ctm",
    conda:
        ENVIRONMENT
    threads: 16
    resources:
        mem_mb=memory(700, per_input_mb=10 + max(GRID["ks"]) / 2),  # CVB keeps K floats a non-zero
        runtime=minutes(20, per_input_mb=2),
    params:
        code=code("fit_link_models.py"),
        effort=lambda w: ONE_FIT if w.model == "ctm" else GRID,
        seed=config["seed"],
    script:
        "../scripts/fit_link_models.py"


rule evaluate_link_models:
    input:
        corpus=rules.count_abstracts.output.corpus,
        fits=expand(
            rules.fit_link_models.output.fits, model=["gibbs", "cvb", "plsa"], allow_missing=True
        ),
    output:
        **{key: f"<results>/work/links/{{dataset}}/{key}.tsv" for key in PAPER_TABLES},
    log:
        "<logs>/evaluate_link_models/{dataset}.log",
    benchmark:
        "<logs>/evaluate_link_models/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_input_mb=10),
        runtime=minutes(10, per_input_mb=0.5),
    params:
        code=code("evaluate_link_models.py"),
        paper=lambda w: study_numbers("paper", ABSTRACTS[w.dataset]["study"]),
        bootstrap=LINKS["bootstrap"],
        seed=config["seed"],
    script:
        "../scripts/evaluate_link_models.py"


use rule table1_datasets as tabulate_link_models with:
    input:
        **{
            key: expand(path, dataset=TESTED)
            for key, path in rules.evaluate_link_models.output.items()
        },
    output:
        **{key: f"<results>/literature/{stem}.tsv" for key, stem in PAPER_TABLES.items()},
    log:
        "<logs>/tabulate_link_models.log",
    benchmark:
        "<logs>/tabulate_link_models.tsv"


rule average_samples:
    input:
        corpus=rules.count_abstracts.output.corpus,
    output:
        table="<results>/literature/{dataset}/samples_averaged.tsv",
    log:
        "<logs>/average_samples/{dataset}.log",
    benchmark:
        "<logs>/average_samples/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=memory(700, per_input_mb=20),
        runtime=minutes(10, per_input_mb=0.5),
    params:
        code=code("average_samples.py"),
        effort={**GRID, "ks": [HEADLINE_K]},
        seed=config["seed"],
    script:
        "../scripts/average_samples.py"


if TESTED:
    show(
        "Protein links by topic models",
        "<results>/literature/table2_accuracy.tsv",
        "<results>/literature/table3_average_precision.tsv",
        "<results>/literature/table4_similarity.tsv",
        "<results>/literature/wilcoxon.tsv",
        "<results>/literature/fig4_network.png",
        *expand("<results>/literature/{dataset}/samples_averaged.png", dataset=TESTED),
    )
