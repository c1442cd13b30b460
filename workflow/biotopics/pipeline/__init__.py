"""What the workflow's rules and scripts stand on: config, files, source hashes and job set-up."""
