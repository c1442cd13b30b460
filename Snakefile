# Topic models for biomedical abstracts and RNA-seq counts.
#
#   snakemake --cores N            every table and figure of config.yaml, and results/report.html
#   snakemake --cores N demo       the same on simulated data, under results/demo
#   snakemake --cores N publish    copy the studies' results to results/published
#   snakemake --cores N verify     compare the studies' results with that copy


include: "workflow/rules/common.smk"  # the checked config
include: "workflow/rules/sources.smk"  # downloads
# The paper: protein links from abstracts.
include: "workflow/rules/abstracts.smk"  # Table 1
include: "workflow/rules/likelihood.smk"  # Figures 2 and 3
include: "workflow/rules/links.smk"  # Tables 2 to 4, the Wilcoxon tests, Figure 4
include: "workflow/rules/rankers.smk"  # baselines, the combined ranker, hypotheses
# The poster: correlated topics in RNA-seq counts.
include: "workflow/rules/counts.smk"  # reading and checking
include: "workflow/rules/classification.smk"  # experiments 1 to 3
include: "workflow/rules/sharded_ctm.smk"  # a CTM's E-steps as parallel jobs
include: "workflow/rules/topics.smk"  # the choice of K, names, correlations, export
# Figures, LaTeX, the report, and the published copy.
include: "workflow/rules/report.smk"
include: "workflow/rules/publish.smk"


rule all:
    default_target: True
    input:
        REPORT,


# common.smk has chosen the demo's config if the command line names this target.
rule demo:
    input:
        lambda w: or_exit(demo_only, REPORT, CONFIG_FILES),
