"""Fit LDA and CTM to sex-linked genes, and describe the topics by chromosome."""

import anndata

from biotopics.expression import sex_topics
from biotopics.pipeline.job import start

with start() as job:
    name, poster = job.wildcards.dataset, job.params.poster
    counts = sex_topics.equalise_genes(anndata.read_h5ad(job.input.counts))
    sex_topics.check_chromosomes(name, counts.var)
    fits = {k: sex_topics.fit_models(counts, k, job.params.seed) for k in job.params.ks}
    models = fits[job.params.k]

    topics = sex_topics.topic_table(models, counts)
    correlations = sex_topics.correlation_table(models["ctm"], counts)
    if "topics" in poster:
        topics["poster"] = topics["model"].map(poster["topics"])
        correlations["poster"] = correlations["pair"].map(poster["correlations"])
    job.write_table(topics.assign(dataset=name), job.output.topics)
    job.write_table(correlations.assign(dataset=name), job.output.correlations)
    job.write_table(sex_topics.figure_table(models, counts).assign(dataset=name), job.output.figure)
    job.write_table(
        sex_topics.sensitivity_table(fits, counts).assign(dataset=name), job.output.by_k
    )
