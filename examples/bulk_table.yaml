# A bulk count table (CSV, TSV, xlsx or featureCounts) with a sample sheet.
#
#   snakemake --cores all --configfile examples/bulk_table.yaml

datasets:
  - name: tissues
    counts: [data/counts.tsv]
    sample_sheet: data/samples.csv
    label: tissue # columns of the sample sheet
    group: donor # a donor's samples stay in one fold
    gene_sets: [source:genesets/GO_BP_Homo_sapiens_GeneSymbol.gmt] # or your own GMT files

classification:
  folds: 3 # every tissue needs at least this many samples
