"""From abstracts to the corpus: documents in time order × words and entities."""

from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from biotopics.errors import InputError
from biotopics.literature.entities import EntityNames, outermost
from biotopics.literature.lexicon import Lexicon
from biotopics.literature.periods import NO_YEAR, Periods
from biotopics.literature.records import GENE, Abstract, Dropped, Mention
from biotopics.literature.words import TermCounter, words_outside

ENTITY_PREFIX = "entity:"  # keeps the entity "insulin" apart from the word


def count_terms(
    abstracts: Iterable[Abstract],
    lexicon: Lexicon,
    stop_words: Collection[str],
    periods: Periods,
    entity_type: str = GENE,
    dropped: list[Dropped] | None = None,
) -> AnnData:
    """Count every word and entity of every abstract; `corpus.apply_floors` picks the vocabulary.

    A mention of the wanted type counts once, as its entity, and its words are not counted again.
    Mentions of other types are ordinary words.
    """
    words = TermCounter()
    years, mentions = {}, []
    types: Counter[str] = Counter()
    for abstract in abstracts:
        types.update(mention.type for mention in abstract.mentions)
        wanted = outermost(m for m in abstract.mentions if m.type.lower() == entity_type.lower())
        words.add(words_outside(abstract.text, wanted))
        mentions.append(wanted)
        years[abstract.id] = abstract.year
    _check_found(len(years), any(mentions), entity_type, types)

    dates = pd.Series(years, dtype="Int64")
    documents, rule = periods.assign(dates)
    if dropped is not None:
        dropped += [Dropped("abstract", id_, NO_YEAR) for id_ in dates.index.drop(documents.index)]

    rows = dates.index.get_indexer(documents.index)
    training = [mentions[row] for row in rows[documents["period"] == "train"]]
    names = EntityNames(training, lexicon, join_species=entity_type.lower() == GENE.lower())
    entity_counts, entity_terms = _count_entities([mentions[row] for row in rows], names)
    word_counts, word_terms = words.matrix(rows, without={*stop_words, *words.numbers()})
    return AnnData(
        X=sparse.hstack([word_counts, entity_counts], format="csr", dtype=np.int32),
        obs=documents.rename_axis("id"),
        var=_terms(word_terms, entity_terms, names),
        uns={"split": rule, "entity_type": entity_type},
    )


def _count_entities(
    documents: list[list[Mention]], names: EntityNames
) -> tuple[sparse.csr_matrix, list[str]]:
    entities = TermCounter()
    for mentions in documents:
        entities.add(name for mention in mentions for name in names(mention))
    return entities.matrix(np.arange(len(documents)))


def _terms(words: list[str], entities: list[str], names: EntityNames) -> pd.DataFrame:
    spellings = names.spellings(entities)
    return pd.DataFrame(
        {
            "term": words + entities,
            "is_entity": [False] * len(words) + [True] * len(entities),
            "names": [""] * len(words) + ["|".join(spellings[entity]) for entity in entities],
        },
        index=words + [ENTITY_PREFIX + entity for entity in entities],
    )


def _check_found(n_abstracts: int, has_mentions: bool, wanted: str, types: Counter[str]) -> None:
    if n_abstracts == 0:
        raise InputError("No record has an abstract. Export the records with their abstracts.")
    if not has_mentions:
        found = ", ".join(f"{name} ({count:,})" for name, count in types.most_common()) or "none"
        raise InputError(
            f"No abstract has a mention of type {wanted}; the types found are: {found}. "
            "Set entity_type to one of them, or have the text tagged with `retag: true` and a "
            "lexicon that holds its names."
        )
