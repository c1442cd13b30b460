# Snakemake reads this unless --workflow-profile names another.
rerun-incomplete: true # redo what a killed run left half written
