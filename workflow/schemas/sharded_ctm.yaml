settings:
  sharding:
    description: CTM fits whose E-steps run as parallel jobs.
    type: object
    default: {}
    properties:
      shard_size:
        description: >-
          Millions of numbers in a shard, counting non-zeros and one for each row and topic. An
          E-step needs about 50 MB for each million. Smaller shards spread over more nodes.
        type: number
        exclusiveMinimum: 0
        default: 25
      tol:
        description: Stop once a round changes the bound by less than this, in nats a token.
        type: number
        minimum: 0
        default: 0.001
      max_rounds:
        description: The most rounds to run. A fit that stops here is marked as not converged.
        type: integer
        minimum: 1
        maximum: 100
        default: 30

counts:
  shards:
    description: >-
      Fit the reported CTM in this many shards. By default only data sets with more than
      topics.max_samples samples are sharded, by sharding.shard_size.
    type: [integer, "null"]
    minimum: 1
    maximum: 1000
    default: null
