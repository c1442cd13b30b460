"""From the files that a config entry names to the corpus that models are fitted to."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

import pandas as pd
from anndata import AnnData

from biotopics.errors import InputError
from biotopics.literature.alias_tags import check_alias_tags
from biotopics.literature.corpus import check_size
from biotopics.literature.counting import ENTITY_PREFIX, count_terms
from biotopics.literature.lexicon import Lexicon, read_lexicon
from biotopics.literature.periods import Periods
from biotopics.literature.readers import read_abstracts
from biotopics.literature.records import GENE, Dropped
from biotopics.literature.tagger import tag_untagged
from biotopics.literature.words import read_stop_words


def prepare_corpus(
    abstracts: Sequence[str], lexicon: str, stop_words: str, entry: Mapping[str, Any]
) -> tuple[AnnData, pd.DataFrame]:
    """Read, tag and count. Returns the corpus, and a table of all that was left out."""
    periods = Periods(**{field.name: entry[field.name] for field in fields(Periods)})
    entity_type = entry["entity_type"]
    names, ignored_words = read_lexicon(lexicon), read_stop_words(stop_words)
    if names.is_hgnc and entity_type.lower() != GENE.lower():
        names = Lexicon({}, {})  # the chemical NAT or the taxon 9606 is no gene
    dropped: list[Dropped] = []
    records = periods.select(read_abstracts(abstracts, dropped), dropped)
    if names.is_hgnc and not entry["retag"]:
        records = check_alias_tags(records, names, dropped)
    records = tag_untagged(records, names, entity_type, entry["retag"])
    corpus = count_terms(records, names, ignored_words, periods, entity_type, dropped)
    corpus = _without(corpus, entry["exclude_entities"])
    for floor in ("min_word_abstracts", "min_entity_abstracts"):
        corpus.uns[floor] = entry[floor]
    check_size(corpus)
    return corpus, pd.DataFrame(dropped, columns=list(Dropped._fields))


def _without(corpus: AnnData, entities: Sequence[str]) -> AnnData:
    for entity in entities:
        if ENTITY_PREFIX + entity not in corpus.var_names:
            raise InputError(
                f"exclude_entities names {entity!r}, which is no entity of these abstracts. "
                "Spell it as the results do, or remove it."
            )
    is_excluded = corpus.var["is_entity"] & corpus.var["term"].isin(entities)
    return corpus[:, ~is_excluded].copy() if entities else corpus


def count_dropped(dropped: pd.DataFrame, corpus: AnnData) -> pd.DataFrame:
    """How many abstracts were kept, and how much was left out for each reason."""
    counts = dropped.groupby(["kind", "reason"]).size().reset_index(name="count")
    kept = pd.DataFrame({"kind": ["abstract"], "reason": "kept", "count": corpus.n_obs})
    return pd.concat([kept, counts], ignore_index=True).rename(columns={"reason": "outcome"})
