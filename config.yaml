# The two studies. Every key and its default is in docs/config.md.
# For your own data, start a new config with `biotopics init`, or from one in examples/.

datasets:
  # The paper: protein links from abstracts.
  - name: genia
    study: genia
    abstracts: [source:genia/GENIAcorpus3.02.tgz]
    split: none
    min_entity_abstracts: 10
    likelihood_alpha: 0.1

  - name: pubtator
    study: trec
    note: stand-in for TREC Genomics 2002/2003; PMID order stands in for time
    abstracts: [source:pubtator/*]
    split: pmid
    partners_of: [p53, insulin]

  # The poster: topics in RNA-seq counts.
  - name: sex
    study: sex
    note: "stand-in for the poster's 70 people (Pickrell 2010)"
    counts: [source:sex/pickrell.rda]
    label: group
    classify: false
    xy_topics: 4
    genes: [XIST, UTY, RPS4Y2, EIF1AY, ZFY, USP9Y, NLGN4Y, TTTY15, TXLNGY, KDM5D, DDX3Y, RPS4Y1,
      MIR4260, GSTA4, CAV1, PNPLA4, RPS4X, HDHD1, MSL3, LOC389906, JPX, KDM6A, EIF1AX, KDM5C, ZRSR2,
      ZFX, PRKX, CD209, DDX3X, CCDC126, EIF2S3, CA5BP1, P2RY10, TXLNG, CXorf38, MLLT4, PRKY]

  - name: organs
    study: organs
    note: "stand-in for rat BodyMap (TCGA human normal tissue)"
    counts: [source:organs/*.txt.gz]
    file_pattern: "(?P<project>[a-z]+)-rsem"
    sample_pattern: "TCGA-..-(?P<donor>....)"
    label: project
    group: donor
    label_names:
      blca: bladder
      coad: colon
      esca: oesophagus
      hnsc: head and neck
      kirp: kidney
      lihc: liver
      luad: lung
      prad: prostate
      stad: stomach
      thca: thyroid
      ucec: uterus
    gene_sets:
      - source:genesets/PanglaoDB_markers_27_Mar_2020.tsv
      - source:genesets/GO_BP_Homo_sapiens_GeneSymbol.gmt

  - name: cortex
    study: neurons
    note: "the first 1,000 genes of Zeisel 2015"
    counts: [source:cortex/zeisel1000_no_barcodes.h5]
    sample_sheet: source:cortex/cortex_mrna.rda
    match_by: order
    shards: 2 # small enough for one job, but this keeps the sharded fit in use
    label: groupNo
    label_names:
      1: interneurons
      2: S1 pyramidal
      3: CA1 pyramidal
      4: oligodendrocytes
      5: microglia
      6: endothelial
      7: astrocytes
      8: ependymal
      9: mural
    gene_sets: &mouse_gene_sets
      - source:genesets/PanglaoDB_markers_27_Mar_2020.tsv
      - source:genesets/GO_BP_Mus_musculus_GeneSymbol.gmt

  - name: interneurons
    note: "the first 1,000 genes of Zeisel 2015"
    counts: [source:cortex/zeisel1000_no_barcodes.h5]
    sample_sheet: source:cortex/cortex_mrna.rda
    match_by: order
    subset: {level1class: [interneurons]}
    label: level2class
    gene_sets: *mouse_gene_sets

likelihood:
  restarts: 50

links:
  k: [10, 50, 100, 300]
  seeds: 3

classification:
  k: [5, 15, 25, 35]
  headline_k: 25 # above the number of classes of every data set; chosen before any result
