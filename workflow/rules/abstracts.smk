# From files of abstracts to one corpus.h5ad a data set, and the paper's Table 1.

from biotopics.pipeline.studies import study_numbers

CORPUS_KEYS = """note entity_type retag exclude_entities min_word_abstracts min_entity_abstracts
    train_years test_years split completed_in_same_year""".split()


rule simulate_abstracts:
    output:
        pubmed="<results>/simulated/abstracts.xml.gz",
        pubtator="<results>/simulated/abstracts.pubtator",
        genia="<results>/simulated/genia.xml",
        lexicon="<results>/simulated/lexicon.tsv",
        interactions="<results>/simulated/interactions.tsv",
        stop_words="<results>/simulated/stop_words.txt",
    log:
        "<logs>/simulate_abstracts.log",
    benchmark:
        "<logs>/simulate_abstracts.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(400),
        runtime=minutes(5),
    params:
        code=code("simulate_abstracts.py"),
        seed=config["seed"],
    script:
        "../scripts/simulate_abstracts.py"


rule count_abstracts:
    input:
        abstracts=lambda w: files(ABSTRACTS[w.dataset]["abstracts"]),
        lexicon=lambda w: one_file(ABSTRACTS[w.dataset]["lexicon"]),
        stop_words=lambda w: one_file(ABSTRACTS[w.dataset]["stop_words"]),
    output:
        corpus="<results>/work/abstracts/{dataset}/corpus.h5ad",
        sizes="<results>/work/abstracts/{dataset}/sizes.tsv",
        reading="<results>/work/abstracts/{dataset}/reading.tsv",
        dropped="<results>/literature/{dataset}/dropped.tsv",
    log:
        "<logs>/count_abstracts/{dataset}.log",
    benchmark:
        "<logs>/count_abstracts/{dataset}.tsv"
    priority: 100  # bad input should stop the run before any long job starts
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_input_mb=5),
        runtime=minutes(10, per_input_mb=0.05),
    params:
        code=code("count_abstracts.py", "literature/usage.tsv", "literature/tagger/weights.tsv"),
        entry=lambda w: pick(ABSTRACTS[w.dataset], *CORPUS_KEYS),
        order=lambda w: ABSTRACTS[w.dataset]["abstracts"],  # later files revise earlier ones
        paper=lambda w: study_numbers("table1", ABSTRACTS[w.dataset]["study"]),
    script:
        "../scripts/count_abstracts.py"


rule table1_datasets:
    input:
        sizes=expand(rules.count_abstracts.output.sizes, dataset=ABSTRACTS),
        reading=expand(rules.count_abstracts.output.reading, dataset=ABSTRACTS),
    output:
        sizes="<results>/literature/table1_datasets.tsv",
        reading="<results>/literature/abstracts_read.tsv",
    log:
        "<logs>/table1_datasets.log",
    benchmark:
        "<logs>/table1_datasets.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=minutes(5),
    params:
        code=code("stack_tables.py"),
    script:
        "../scripts/stack_tables.py"


if ABSTRACTS:
    show("Abstracts", *rules.table1_datasets.output)
    show("Abstracts", *expand(rules.count_abstracts.output.dropped, dataset=ABSTRACTS))
