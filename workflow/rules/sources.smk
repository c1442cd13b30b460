# Files that no mirror folder holds.


rule download:
    output:
        "downloads/{path}",
    log:
        "<logs>/download/{path}.log",
    wildcard_constraints:
        path=FINDER.not_downloaded(),
    localrule: True  # a cluster's nodes often have no network
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=minutes(60),
    params:
        url=lambda w: FINDER.missing[w.path].url,
        sha256=lambda w: FINDER.missing[w.path].sha256,
    script:
        "../scripts/download.py"
