# Topic models for biomedical abstracts and RNA-seq counts.
#
#   snakemake --cores N         every table and figure of the data sets in config.yaml
#   snakemake --cores N demo    the same on simulated data, under results/demo


include: "workflow/rules/common.smk"
include: "workflow/rules/sources.smk"


REPORT = []
STAGES = "abstracts likelihood links counts classification sharded_ctm topics".split()
LAST = "figures tables report publish".split()
FOUND = sorted(path.stem for path in (WORKFLOW / "rules").glob("*.smk"))
OTHERS = [stage for stage in FOUND if stage not in [*STAGES, *LAST, "common", "sources"]]
for stage in [*STAGES, *OTHERS, *LAST]:
    if stage in FOUND:

        include: f"workflow/rules/{stage}.smk"


rule all:
    default_target: True
    input:
        *REPORTED.values(),
        REPORT,


rule demo:
    input:
        rules.all.input,
