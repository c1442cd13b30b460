"""Write the demo's abstracts, with the lexicon, stop words and curated links that go with them."""

from biotopics.literature import writers
from biotopics.literature.simulation import simulate_literature
from biotopics.pipeline.job import start

with start() as job:
    literature = simulate_literature(seed=job.params.seed)
    writers.write_pubmed_xml(literature.abstracts, job.output.pubmed)
    writers.write_pubtator(literature.abstracts, job.output.pubtator)
    writers.write_genia(literature.abstracts[:400], job.output.genia)
    writers.write_lexicon(literature, job.output.lexicon)
    writers.write_interactions(literature, job.output.interactions)
    writers.write_stop_words(job.output.stop_words)
