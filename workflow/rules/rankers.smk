# Beyond the paper: baselines, the combined ranker, and its hypotheses.

CURATED = {name for name, entry in ABSTRACTS.items() if entry["interactions"]}
# The hypotheses' weights are learnt on the latest window that has abstracts after it.
LESSONS = {name: "train" if name in TESTED else "early" for name in ABSTRACTS}
POOL = {"ks": sorted(set(LINKS["pooled_k"])), **pick(LINKS, "seeds", "iterations")}
RANKER_TABLES = {
    "summary": "links_summary",
    "rankers": "rankers",
    "ablation": "ablation",
    "curated": "curated",
}


rule read_interactions:
    input:
        table=lambda w: one_file(ABSTRACTS[w.dataset]["interactions"]),
        lexicon=lambda w: one_file(ABSTRACTS[w.dataset]["lexicon"]),
    output:
        pairs="<results>/work/links/{dataset}/interactions.tsv",
    log:
        "<logs>/read_interactions/{dataset}.log",
    benchmark:
        "<logs>/read_interactions/{dataset}.tsv"
    priority: 100  # bad input should stop the run before any long job starts
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(400, per_input_mb=20),
        runtime=minutes(10),
    params:
        code=code("read_interactions.py"),
    script:
        "../scripts/read_interactions.py"


rule fit_pool:
    input:
        corpus=rules.count_abstracts.output.corpus,
    output:
        pool="<results>/work/links/{dataset}/pool_{window}.npz",
    log:
        "<logs>/fit_pool/{dataset}/{window}.log",
    benchmark:
        "<logs>/fit_pool/{dataset}/{window}.tsv"
    wildcard_constraints:
        window="early|train",
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=memory(600, per_input_mb=15),
        runtime=minutes(10, per_input_mb=0.5),
    params:
        code=code("fit_pool.py"),
        effort=POOL,
        seed=config["seed"],
    script:
        "../scripts/fit_pool.py"


rule compare_rankers:
    input:
        corpus=rules.count_abstracts.output.corpus,
        fits=expand(
            rules.fit_link_models.output.fits,
            model=["gibbs", "cvb", "plsa", "ctm"],
            allow_missing=True,
        ),
        early_pool="<results>/work/links/{dataset}/pool_early.npz",
        pool="<results>/work/links/{dataset}/pool_train.npz",
        curated=lambda w: expand(rules.read_interactions.output, dataset=CURATED & {w.dataset}),
    output:
        **{key: f"<results>/work/links/{{dataset}}/{key}.tsv" for key in RANKER_TABLES},
    log:
        "<logs>/compare_rankers/{dataset}.log",
    benchmark:
        "<logs>/compare_rankers/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(900, per_input_mb=8),
        runtime=minutes(15, per_input_mb=0.5),
    params:
        code=code("compare_rankers.py"),
        k=HEADLINE_K,
        bootstrap=LINKS["bootstrap"],
        seed=config["seed"],
    script:
        "../scripts/compare_rankers.py"


use rule table1_datasets as tabulate_rankers with:
    input:
        **{key: expand(path, dataset=TESTED) for key, path in rules.compare_rankers.output.items()},
    output:
        **{key: f"<results>/literature/{stem}.tsv" for key, stem in RANKER_TABLES.items()},
    log:
        "<logs>/tabulate_rankers.log",
    benchmark:
        "<logs>/tabulate_rankers.tsv"


rule fit_corpus_topics:
    input:
        corpus=rules.count_abstracts.output.corpus,
    output:
        pool="<results>/work/links/{dataset}/pool_all.npz",
        model="<results>/literature/{dataset}/lda.npz",
        topics="<results>/literature/{dataset}/corpus_topics.tsv",
    log:
        "<logs>/fit_corpus_topics/{dataset}.log",
    benchmark:
        "<logs>/fit_corpus_topics/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=memory(600, per_input_mb=20),
        runtime=minutes(10, per_input_mb=1),
    params:
        code=code("fit_corpus_topics.py"),
        effort=POOL,
        seed=config["seed"],
    script:
        "../scripts/fit_corpus_topics.py"


rule propose_links:
    input:
        corpus=rules.count_abstracts.output.corpus,
        earlier_pool=lambda w: f"<results>/work/links/{w.dataset}/pool_{LESSONS[w.dataset]}.npz",
        pool=rules.fit_corpus_topics.output.pool,
        model=rules.fit_corpus_topics.output.model,
        curated=lambda w: expand(rules.read_interactions.output, dataset=CURATED & {w.dataset}),
    output:
        hypotheses="<results>/literature/{dataset}/hypotheses.tsv",
        partners="<results>/literature/{dataset}/partners.tsv",
    log:
        "<logs>/propose_links/{dataset}.log",
    benchmark:
        "<logs>/propose_links/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(900, per_input_mb=8),
        runtime=minutes(15, per_input_mb=0.5),
    params:
        code=code("propose_links.py"),
        earlier=lambda w: LESSONS[w.dataset],
        partners_of=lambda w: ABSTRACTS[w.dataset]["partners_of"],
        sizes=pick(LINKS, "hypotheses", "partners"),
        seed=config["seed"],
    script:
        "../scripts/propose_links.py"


if TESTED:
    show(
        "Baselines and the combined ranker",
        "<results>/literature/links_summary.tsv",
        "<results>/literature/rankers.png",
        "<results>/literature/ablation.tsv",
        "<results>/literature/curated.tsv",
    )
for name, entry in ABSTRACTS.items():
    show("Hypotheses", f"<results>/literature/{name}/hypotheses.tsv")
    if entry["partners_of"]:
        show("Hypotheses", f"<results>/literature/{name}/partners.tsv")
    show("Hypotheses", f"<results>/literature/{name}/corpus_topics.tsv")
    show("Hypotheses", f"<results>/literature/{name}/lda.npz")
