abstracts:
  entity_type:
    description: >-
      The type of tag to predict links between, such as Gene, Chemical or Disease. Gene covers
      genes and their proteins. Other types need tagged files, or a lexicon of your own.
    type: string
    minLength: 1
    default: Gene
  lexicon:
    description: >-
      A table of the entities' names, with a `symbol` column and any of `name`, `synonyms` and
      `gene_id` or `mesh_id`. HGNC's complete set and NCBI's gene_info files are read as they are.
      HGNC is used for genes only.
    type: string
    default: "source:lexicon/hgnc_complete_set.txt.gz"
  retag:
    description: Run the tagger on files that come with tags too, and ignore their own.
    type: boolean
    default: false
  exclude_entities:
    description: Entities to leave out, as the results name them, such as a tagger's mistakes.
    type: array
    items: {type: string}
    default: []
  stop_words:
    description: A file of the words to leave out, one a line.
    type: string
    default: "source:lexicon/inquery.txt"
  min_word_abstracts:
    description: A word is modelled if at least this many training abstracts use it.
    type: integer
    minimum: 1
    default: 10
  min_entity_abstracts:
    description: >-
      An entity is modelled if at least this many training abstracts name it. The paper used 10,
      on 33,000 abstracts.
    type: integer
    minimum: 1
    default: 5
  train_years:
    description: The year to train on, or the first and last such as [1995, 2002].
    anyOf: &years
      - {type: "null"}
      - &year {type: integer, minimum: 1600, maximum: 2199}
      - {type: array, items: *year, minItems: 1}
    default: null
  test_years:
    description: The later year or years whose new pairs are to be predicted.
    anyOf: *years
    default: null
  split:
    description: >-
      How to set the periods where no years are given. `auto` cuts between the two years that give
      the most even halves, or at the median PMID where the years cannot. `pmid` always cuts at the
      median PMID. `none` trains on everything and tests no predictions.
    enum: [auto, pmid, none]
    default: auto
  completed_in_same_year:
    description: >-
      Keep only the records that MEDLINE completed in their year of publication, as the paper did.
    type: boolean
    default: false
