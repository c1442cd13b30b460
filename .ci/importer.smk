# Another workflow that uses an installed biotopics as a module, on the demo's data.

from biotopics.pipeline.config import read_config
from biotopics.pipeline.locations import DEMO_CONFIG, ROOT


module biotopics:
    snakefile:
        str(ROOT / "Snakefile")
    config:
        read_config(DEMO_CONFIG) | {"results": "results/demo"}


use rule * from biotopics as biotopics_*


rule own:
    default_target: True
    input:
        "results/demo/expression/cells/topics.tsv",
    output:
        "<results>/own.tsv",
    shell:
        "cp {input} {output} && test -f results/own.tsv"
