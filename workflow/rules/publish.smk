# The committed copy of the real run. It is no rule's output, so it never passes for a result.

from biotopics.report.real_run import publishable, verifiable

TO_PUBLISH = [
    *(f"{RESULTS}/{path}" for item in SHOWN for path in item.formats if path.suffix != ".tex"),
    *CLAIMS,
    f"{RESULTS}/report.html",
]


rule publish:
    input:
        lambda w: or_exit(publishable, config, TO_PUBLISH),
    log:
        "<logs>/publish.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=minutes(5),
    params:
        results=RESULTS,
    script:
        "../scripts/publish.py"


rule verify:
    input:
        lambda w: or_exit(verifiable, config, TABLES + CLAIMS),
    log:
        "<logs>/verify.log",
    retries: 0
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=minutes(5),
    params:
        results=RESULTS,
    script:
        "../scripts/verify.py"
