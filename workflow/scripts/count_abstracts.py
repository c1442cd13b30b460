"""Read, tag and count one data set's abstracts, and account for all that is left out."""

from biotopics.errors import InputError
from biotopics.files import atomic_path
from biotopics.literature.corpus import summarise
from biotopics.literature.preparation import count_dropped, prepare_corpus
from biotopics.pipeline.job import start

with start() as job:
    name = job.wildcards.dataset
    try:
        corpus, dropped = prepare_corpus(
            job.input.abstracts, job.input.lexicon, job.input.stop_words, job.params.entry
        )
    except InputError as error:
        raise InputError(f"data set {name}: {error}") from error
    with atomic_path(job.output.corpus) as path:
        corpus.write_h5ad(path)
    job.write_table(dropped, job.output.dropped)
    job.write_table(count_dropped(dropped, corpus).assign(dataset=name), job.output.reading)
    job.write_table(summarise(corpus, job.params.paper).assign(dataset=name), job.output.sizes)
