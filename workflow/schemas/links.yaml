settings:
  likelihood:
    description: The comparison of Gibbs and CVB by held-out likelihood (Figures 2 and 3).
    type: object
    default: {}
    properties:
      k:
        description: The number of topics.
        type: integer
        minimum: 2
        maximum: 1000
        default: 10
      restarts:
        description: The random initialisations of each algorithm. The paper used 50.
        type: integer
        minimum: 2
        maximum: 200
        default: 10
      iterations:
        description: The iterations of each run.
        type: integer
        minimum: 1
        default: 200

  links:
    description: The prediction of pairs of entities, and its evaluation on the test period.
    type: object
    default: {}
    properties:
      k:
        description: The numbers of topics in Tables 2 to 4. The paper also used 300.
        type: array
        items: {type: integer, minimum: 2, maximum: 1000}
        minItems: 1
        default: [10, 50, 100]
      headline_k:
        description: >-
          The number of topics at which the models meet the baselines, fixed before any result is
          seen. It is fitted even if k leaves it out.
        type: integer
        minimum: 2
        maximum: 1000
        default: 50
      seeds:
        description: The fits of each model at each number of topics, each from its own seed.
        type: integer
        minimum: 1
        maximum: 100
        default: 2
      pooled_k:
        description: >-
          The numbers of topics of the chains that the combined ranker pools. The largest is also
          that of the corpus's reported topics.
        type: array
        items: {type: integer, minimum: 2, maximum: 1000}
        minItems: 1
        default: [20, 50]
      iterations:
        description: The sweeps of a Gibbs chain, and the most iterations of any other fit.
        type: integer
        minimum: 2
        default: 400
      bootstrap:
        description: The bootstrap replicates behind each interval.
        type: integer
        minimum: 10
        maximum: 10000
        default: 500
      hypotheses:
        description: How many pairs to propose.
        type: integer
        minimum: 1
        maximum: 100000
        default: 500
      partners:
        description: How many partners to propose for each protein in partners_of.
        type: integer
        minimum: 1
        maximum: 10000
        default: 20

abstracts:
  likelihood_alpha:
    description: The prior α in Figures 2 and 3. By default it is 50/K.
    type: [number, "null"]
    exclusiveMinimum: 0
    default: null
  interactions:
    description: >-
      A table of curated pairs, with their symbols in the columns `protein_a` and `protein_b`, or
      under Hetionet's or BioGRID's headings. It marks predictions and never changes a score.
      null leaves it out.
    type: [string, "null"]
    default: "source:interactions/hetio-protein-interactions.txt.gz"
  partners_of:
    description: Proteins, by any of their names, whose best new partners are wanted.
    type: array
    items: {type: string, minLength: 1}
    default: []
