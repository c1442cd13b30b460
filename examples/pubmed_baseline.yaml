# Two real PubMed files, 33,272 abstracts with no tags (57 MB to download). The tagger finds the
# genes, the models learn from the earlier years, and are tested on the later ones.
#
#   snakemake --cores all --configfile examples/pubmed_baseline.yaml

datasets:
  - name: pubmed
    abstracts: # in order, since a later file may revise or delete an earlier one's records
      - https://raw.githubusercontent.com/titipata/pubmed_parser/155901889597a0b6cd1771c1953ff3968512df50/data/pubmed20n0014.xml.gz#sha256=adb1bf5d1dac5e786eb2043586895e4aca80e3eaa293474c5afc936ce43d88e9
      - https://raw.githubusercontent.com/titipata/pubmed_parser/155901889597a0b6cd1771c1953ff3968512df50/data/pubmed21n1298.xml.gz#sha256=53dda2150dfe6b6db36045b0536b407e3f2f497d7d8ab0e38386eb29be7306cb
    partners_of: [insulin]
