settings:
  classification:
    description: The cross-validated comparison of features, for count data sets with a label.
    type: object
    properties:
      k:
        description: The numbers of topics and of principal components to compare.
        type: array
        items: {type: integer, minimum: 2, maximum: 500}
        minItems: 1
        default: [5, 15, 25, 35]
      headline_k:
        description: >-
          The K of the headline table and the confusion matrices, fixed before any result is seen.
          It is fitted even if k leaves it out.
        type: integer
        minimum: 2
        maximum: 500
        default: 25
      folds:
        description: The number of folds. Every class needs at least this many samples.
        type: integer
        minimum: 2
        maximum: 100
        default: 5
      genes:
        description: How many genes each fold keeps, by their deviance in its training samples.
        type: integer
        minimum: 2
        default: 1000
      max_samples:
        description: A larger data set is validated on a stratified random sample of about this size.
        type: integer
        minimum: 100
        default: 10000

counts:
  classify:
    description: Whether to classify by the label. If false, the label only annotates the topics.
    type: boolean
    default: true
  xy_topics:
    description: >-
      Run the poster's experiment 1 with this many topics. It is meant for a short list of
      sex-linked genes, and needs their chromosomes in the count file.
    type: [integer, "null"]
    minimum: 2
    maximum: 20
    default: null
