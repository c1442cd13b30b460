# Any scheduler with a submit command. This line is SGE's; docs/clusters.md has those for PBS and LSF.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -terse -V -cwd -S /bin/sh -pe smp {threads}
  -l h_rt=0:{resources.runtime}:0,mem_free={resources.mem_mb}M
cluster-generic-cancel-cmd: qdel
jobs: 100
cores: 16 # the most that one job, or one group of small jobs, asks of a node
retries: 2 # memory and run time double on each retry
latency-wait: 60
rerun-incomplete: true
group-components:
  small: 16
  figures: 64
