# The poster's experiment 2 on its own data: rat BodyMap (GEO GSE53960), as its author saved it.
# This config has been run only on a small file of the same form, not on the original. The file's
# checksum is unknown to us, so the download is not verified.
#
#   snakemake --cores all --configfile examples/rat_bodymap.yaml

datasets:
  - name: rat
    study: organs # shows the poster's accuracies beside ours
    counts:
      - https://raw.githubusercontent.com/ankitvgupta/rnaseqtopicmodeling/bc88f14ef460d7b1cbf008148e294e5476a89673/counts_rat.csv
    genes_in: rows
    sample_pattern: "^(?P<organ>[^_]+)_" # Adr_..., Brn_..., Hrt_...
    label: organ
    gene_sets: [source:genesets/GO_BP_Rattus_norvegicus_GeneSymbol.gmt]
