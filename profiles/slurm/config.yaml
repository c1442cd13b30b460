# A Slurm cluster with a shared file system. See docs/clusters.md.
executor: slurm
jobs: 100
cores: 16 # the most that one job, or one group of small jobs, asks of a node
retries: 2 # memory and run time double on each retry
latency-wait: 60
rerun-incomplete: true
slurm-init-seconds-before-status-checks: 10
group-components:
  small: 16
  figures: 64
