settings:
  topics:
    description: The CTM and LDA topics that are reported for each count data set.
    type: object
    properties:
      genes:
        description: How many genes to model, those of highest deviance.
        type: integer
        minimum: 4
        maximum: 50000
        default: 2000
      restarts:
        description: Fits of each model. The best is reported, and the rest measure its stability.
        type: integer
        minimum: 2
        maximum: 1000
        default: 5
      max_samples:
        description: >-
          The most samples that the restarts use. With more, CTM goes on to all of them in shards,
          and LDA's topics are applied to the rest.
        type: integer
        minimum: 10
        default: 10000
      k_choice:
        description: The search behind `k` set to auto.
        type: object
        default: {}
        properties:
          grid:
            description: >-
              The numbers of topics to try, upwards while that helps. Gaps beside the best are then
              filled in.
            type: array
            items: {type: integer, minimum: 2, maximum: 100}
            minItems: 1
            default: [2, 4, 6, 9, 12, 16, 20, 25, 30, 35]
          restarts:
            description: Fits of each model at each number of topics.
            type: integer
            minimum: 2
            maximum: 100
            default: 3
          max_samples:
            description: The most samples to use, of which a fifth are held out.
            type: integer
            minimum: 10
            default: 2000

counts:
  k:
    description: The number of topics to report, or auto to choose it for each model.
    anyOf:
      - {type: integer, minimum: 2, maximum: 100}
      - {const: auto}
    default: auto
  gene_sets:
    description: >-
      GMT files, or marker tables with columns `gene` and `cell type`, to name topics from. Without
      any, a topic is named by its distinctive genes.
    type: array
    items: {type: string, minLength: 1}
    default: []
