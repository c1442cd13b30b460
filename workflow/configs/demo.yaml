# The target `demo`: every stage, on small simulated data with planted answers.

datasets:
  - name: tagged
    note: simulated
    abstracts: [simulated:genia.xml]
    lexicon: simulated:lexicon.tsv
    stop_words: simulated:stop_words.txt
    interactions: simulated:interactions.tsv
    split: none

  - name: dated
    note: simulated
    abstracts: [simulated:abstracts.xml.gz, simulated:abstracts.pubtator] # years, then tags
    lexicon: simulated:lexicon.tsv
    stop_words: simulated:stop_words.txt
    interactions: simulated:interactions.tsv
    train_years: 2002
    test_years: 2003

  - name: cells
    note: simulated
    counts: [simulated:cells]
    sample_sheet: simulated:cells.csv
    label: cell_type
    group: donor
    gene_sets: [simulated:planted_topics.gmt]
    shards: 2

  - name: sexes
    note: simulated
    counts: [simulated:sexes.featurecounts.txt]
    sample_sheet: simulated:sexes.tsv
    label: sex
    classify: false
    xy_topics: 4
    k: 4

likelihood:
  restarts: 8
  iterations: 100

links:
  k: [4, 8, 16]
  headline_k: 8
  pooled_k: [6, 10]
  iterations: 200
  bootstrap: 200
  hypotheses: 100

classification:
  k: [3, 5, 10]
  headline_k: 5
  folds: 3
