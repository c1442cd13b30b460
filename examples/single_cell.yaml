# Single cells, from Cell Ranger or from an .h5ad file. Keep the entry that you need, with your
# own paths and column names.
#
#   snakemake --cores all --configfile examples/single_cell.yaml

datasets:
  - name: unlabelled # topics only
    counts: [data/filtered_feature_bc_matrix]

  - name: annotated # topics, and classification of the cell types
    counts: [data/cells.h5ad]
    matrix: counts # the layer of raw counts; leave this out if X holds them
    label: cell_type # columns of obs
    group: donor
    gene_sets: [source:genesets/PanglaoDB_markers_27_Mar_2020.tsv] # names topics by cell type
