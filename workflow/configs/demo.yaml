# The target `demo`: every stage, on small simulated data with planted answers.

datasets:
  - name: cells
    note: simulated
    counts: [simulated:cells]
    sample_sheet: simulated:cells.csv
    label: cell_type
    group: donor
    shards: 2

  - name: sexes
    note: simulated
    counts: [simulated:sexes.featurecounts.txt]
    sample_sheet: simulated:sexes.tsv
    label: sex
    classify: false
    xy_topics: 4

classification:
  k: [3, 5, 10]
  headline_k: 5
  folds: 3
