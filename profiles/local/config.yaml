# One machine: all its cores, and no more jobs at a time than fit in 80% of its memory.
__use_yte__: true
__definitions__:
  - import psutil

cores: all
resources:
  mem_mb: ?int(0.8 * psutil.virtual_memory().total / 1e6)
rerun-incomplete: true
