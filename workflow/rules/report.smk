# Tables -> figures, LaTeX, the verdicts on the studies' claims, and one HTML page.

from biotopics.report.contents import caption_file, list_items
from biotopics.report.inputs import own_files
from biotopics.report.real_run import settings

ITEMS = list_items(REPORTED, RESULTS)
SHOWN = [item for item in ITEMS if item.is_figure or item.is_table]
TABLES = [f"{RESULTS}/{item.table}" for item in SHOWN]
STUDIED = [entry["name"] for entry in config["datasets"] if entry["study"]]
CLAIMS = [f"{RESULTS}/claims.tsv"] if STUDIED else []
STAGE_FOLDER = "(literature|expression)(/[^/]+)?"
REPORT = [
    *(f"{RESULTS}/{path}" for item in ITEMS for path in item.formats),
    f"{RESULTS}/report.html",
]


rule figure:
    input:
        "<results>/{folder}/{stem}.tsv",
    output:
        multiext("<results>/{folder}/{stem}", ".png", ".pdf"),
    log:
        "<logs>/figure/{folder}/{stem}.log",
    benchmark:
        "<logs>/figure/{folder}/{stem}.tsv"
    wildcard_constraints:
        folder=STAGE_FOLDER,
        stem="|".join(sorted({item.path.stem for item in SHOWN if item.is_figure})),
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(500, per_input_mb=30),
        runtime=minutes(5),
    params:
        code=lambda w: code("figure.py", f"plots/{w.stem}.py"),
    script:
        "../scripts/figure.py"


rule latex:
    input:
        table="<results>/{folder}/{stem}.tsv",
        caption=lambda w: caption_file(w.stem),
    output:
        "<results>/{folder}/{stem}.tex",
    log:
        "<logs>/latex/{folder}/{stem}.log",
    benchmark:
        "<logs>/latex/{folder}/{stem}.tsv"
    wildcard_constraints:
        folder=STAGE_FOLDER,
        stem="[^/]+",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=minutes(5),
    params:
        code=code("latex.py"),
    script:
        "../scripts/latex.py"


rule claims:
    input:
        TABLES,
    output:
        "<results>/claims.tsv",
    log:
        "<logs>/claims.log",
    benchmark:
        "<logs>/claims.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(400),
        runtime=minutes(5),
    params:
        code=code("claims.py"),
        datasets=STUDIED,
    script:
        "../scripts/claims.py"


rule html_report:
    input:
        # The marks put the same tables and figures into `snakemake --report`.
        shown=[
            report(
                f"{RESULTS}/{item.path}",
                caption=str(item.caption_file),
                category=item.section,
                labels={"result": item.path.stem, "data set": item.dataset or "all"},
            )
            for item in SHOWN
        ],
        tables=TABLES,
        captions=[item.caption_file for item in SHOWN],
        claims=CLAIMS,
        data=lambda w: files(own_files(config)),
    output:
        "<results>/report.html",
    log:
        "<logs>/html_report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(600, per_input_mb=0),
        runtime=minutes(5),
    params:
        code=code("html_report.py", "report/page.html", "report/page.css"),
        sections=REPORTED,
        config=settings(config),
    script:
        "../scripts/html_report.py"
