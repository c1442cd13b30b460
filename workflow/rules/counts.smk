# From count files to one counts.h5ad a data set, and saved models applied to new samples.

from biotopics.expression.companions import companion_files

FITTED_COUNTS = {name: entry for name, entry in COUNTS.items() if not entry["model"]}
PREPARATION_KEYS = """name note genes_in matrix gene_column annotation_columns decimal sample_table
    sample_column match_by sample_pattern file_pattern label label_names group subset genes""".split()


rule simulate_counts:
    output:
        cells=directory("<results>/simulated/cells"),
        cell_sheet="<results>/simulated/cells.csv",
        sexes="<results>/simulated/sexes.featurecounts.txt",
        sex_sheet="<results>/simulated/sexes.tsv",
        gene_sets="<results>/simulated/planted_topics.gmt",
    log:
        "<logs>/simulate_counts.log",
    benchmark:
        "<logs>/simulate_counts.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(400),
        runtime=minutes(5),
    params:
        code=code("simulate_counts.py"),
        seed=config["seed"],
    script:
        "../scripts/simulate_counts.py"


rule prepare_counts:
    input:
        counts=lambda w: files(COUNTS[w.dataset]["counts"]),
        companions=lambda w: companion_files(files(COUNTS[w.dataset]["counts"]), RESULTS),
        sheet=lambda w: one_file(COUNTS[w.dataset]["sample_sheet"]),
    output:
        counts="<results>/work/counts/{dataset}/counts.h5ad",
        changes="<results>/expression/{dataset}/input_changes.tsv",
        summary="<results>/expression/{dataset}/input_summary.tsv",
    log:
        "<logs>/prepare_counts/{dataset}.log",
    benchmark:
        "<logs>/prepare_counts/{dataset}.tsv"
    priority: 100  # bad input should stop the run before any long job starts
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_input_mb=8),
        runtime=minutes(10, per_input_mb=0.05),
    params:
        code=code("prepare_counts.py"),
        entry=lambda w: pick(COUNTS[w.dataset], *PREPARATION_KEYS),
    script:
        "../scripts/prepare_counts.py"


rule apply_model:
    input:
        counts=rules.prepare_counts.output.counts,
        model=lambda w: one_file(COUNTS[w.dataset]["model"]),
    output:
        proportions="<results>/expression/{dataset}/applied_proportions.tsv",
        genes="<results>/expression/{dataset}/applied_genes.tsv",
    log:
        "<logs>/apply_model/{dataset}.log",
    benchmark:
        "<logs>/apply_model/{dataset}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=memory(600, per_input_mb=3),
        runtime=minutes(10, per_input_mb=0.02),
    params:
        code=code("apply_model.py", "models/ctm.py", "models/cvb.py"),
    script:
        "../scripts/apply_model.py"


for name in COUNTS:
    show("Counts", f"<results>/expression/{name}/input_summary.tsv")
    if name not in FITTED_COUNTS:
        show("Counts", *expand(rules.apply_model.output, dataset=name))
