# Keep the kind of data set that you have, and delete the other. Then: biotopics run --cores all
# Paths start from this folder. docs/config.md in the project's repository lists every key.

datasets:
  - name: my_abstracts
    abstracts: [abstracts/*.xml.gz] # PubMed XML, MEDLINE text, PubTator, BioC or a table
    # train_years: [2015, 2022]     # learn from these years,
    # test_years: 2023              # and test on the protein pairs that are new in these

  - name: my_counts
    counts: [counts.tsv] # raw counts: a table, .h5ad, 10x folder or .h5, or R data
    # sample_sheet: samples.csv     # a row for each sample
    # label: tissue                 # its column of classes; without it, topics only
    # group: donor                  # its column of samples that must stay in one fold
