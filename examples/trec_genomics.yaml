# The paper on its own data, for those who hold the TREC Genomics 2004 collection.
# This config has been run only on small files of the same form, not on the originals.
# Genes come from our tagger, where the paper used the GENIA tagger, so Table 1 will differ.
#
#   snakemake --cores all --configfile examples/trec_genomics.yaml

datasets:
  - name: trec
    study: trec # shows the paper's numbers beside ours
    abstracts: [trec/2004_TREC_XML_MEDLINE_*]
    train_years: 2002
    test_years: 2003
    completed_in_same_year: true
    min_word_abstracts: 10
    min_entity_abstracts: 10

likelihood: {restarts: 50}
links: {k: [10, 50, 100, 300]}
