"""Everything that is reported about one model's topics, as tables."""

from collections.abc import Sequence
from typing import NamedTuple

import anndata
import numpy as np
import pandas as pd

from biotopics.expression.modelled import draw_rows, read_blocks, read_rows
from biotopics.models.base import TopicModel
from biotopics.models.ctm import CTM
from biotopics.topics.association import label_association
from biotopics.topics.correlation import correlation_edges
from biotopics.topics.distinctive import FoldChanges, fold_changes
from biotopics.topics.enrichment import FALSE_DISCOVERY_RATE, SET_COLUMNS, enrich
from biotopics.topics.features import feature_shares, top_features, top_indices
from biotopics.topics.stability import stability_table
from biotopics.topics.structure import structure_bars
from biotopics.topics.units import independent_units
from biotopics.topics.weights import own_weights

# Intervals come from at most this many random samples; more would only narrow them a little.
MAX_SAMPLES = 5_000
DISTINCTIVE_GENES = 50
GENES_IN_SUMMARY = 8
GENES_IN_NAME = 3
GENES_IN_HEAT_MAP = 70
MIN_WEIGHT_IN_HEAT_MAP = 0.02


class Interpretation(NamedTuple):
    """`tables` is keyed by the stem of each table's file; the arrays are for export."""

    tables: dict[str, pd.DataFrame]
    proportions: np.ndarray
    components: np.ndarray
    fold_changes: FoldChanges


def interpret(
    model: TopicModel,
    other_restarts: Sequence[np.ndarray],
    data: anndata.AnnData,
    gene_sets: pd.DataFrame | None = None,
    seed: int = 0,
) -> Interpretation:
    """Describe `model`, which was fitted to `data` or to a subsample of it.

    `other_restarts` holds the `components_` of the fits that were not kept. Topics are numbered
    from 1, in the order of `model.components_`.
    """
    components, genes = model.components_, data.var_names.to_numpy()
    proportions = _all_proportions(model, data)
    labels = data.obs.get("label", pd.Series(None, index=data.obs_names, dtype=object))
    rows = draw_rows(data.n_obs, MAX_SAMPLES, seed)
    sample, sample_proportions = read_rows(data, rows), proportions[rows].astype(np.float64)
    units = independent_units(sample.obs)

    changes = fold_changes(sample.X, sample_proportions, components, units)
    ranked = top_indices(changes.low, DISTINCTIVE_GENES)
    distinctive = [top[low[top] > 0] for top, low in zip(ranked, changes.low, strict=True)]
    if gene_sets is None:
        gene_sets = pd.DataFrame(columns=SET_COLUMNS)
    enriched = enrich(distinctive, genes, gene_sets)
    associations = label_association(proportions, labels)
    edges = _edges(model, sample, units, seed)

    summary = (
        _names(enriched, distinctive, components, genes)
        .assign(mean_proportion=proportions.mean(axis=0, dtype=np.float64))
        .join(_best_labels(associations), on="topic")
        .merge(stability_table(components, other_restarts, feature_shares(sample.X)))
        .assign(converged=model.converged_)
    )
    names = summary.set_index("topic")["name"]
    edges.insert(2, "other_name", edges["other_topic"].map(names))
    details = {
        "distinctive_genes": _distinctive_table(distinctive, components, changes, genes),
        "enrichment": enriched,
        "topic_labels": associations,
        "topic_structure": structure_bars(proportions, labels),
        "topic_genes": _heat_map(ranked, components, genes),
        "topic_correlation": edges,
        "topic_graph": _graph(edges, names),
    }
    for table in details.values():
        table.insert(1, "name", table["topic"].map(names))
    return Interpretation({"topics": summary, **details}, proportions, components, changes)


def _all_proportions(model: TopicModel, data: anndata.AnnData) -> np.ndarray:
    if len(model.doc_topic_) == data.n_obs:
        return model.doc_topic_.astype(np.float32)
    return np.vstack([model.transform(block).astype(np.float32) for block in read_blocks(data)])


def _edges(
    model: TopicModel, sample: anndata.AnnData, units: np.ndarray, seed: int
) -> pd.DataFrame:
    """CTM pulls every row toward its fitted covariance, so its own rows cannot test that."""
    edges = correlation_edges(own_weights(model.components_, sample.X), units, seed)
    if isinstance(model, CTM):
        pairs = edges["topic"] - 1, edges["other_topic"] - 1
        edges["fitted_correlation"] = model.correlation_[pairs]
    return edges


def _names(
    enriched: pd.DataFrame,
    distinctive: Sequence[np.ndarray],
    components: np.ndarray,
    genes: np.ndarray,
) -> pd.DataFrame:
    """Name each topic by its best term, else its distinctive genes, else its most probable.

    Topics that share a term are told apart by their first gene.
    """
    best = enriched.drop_duplicates("topic").set_index("topic")
    terms, q_values = best["term"].to_dict(), best["q_value"].to_dict()
    probable = top_features(components, genes, GENES_IN_SUMMARY)
    rows = []
    for topic, (indices, likeliest) in enumerate(zip(distinctive, probable, strict=True), start=1):
        leading = list(genes[indices[:GENES_IN_SUMMARY]])
        name = terms.get(topic, ", ".join((leading or likeliest)[:GENES_IN_NAME]))
        is_shared = (best["term"] == name).sum() > 1
        rows.append(
            {
                "topic": topic,
                "name": f"{name} ({leading[0]})" if is_shared else name,
                "name_q_value": q_values.get(topic, np.nan),
                "distinctive_genes": ", ".join(leading),
                "probable_genes": ", ".join(likeliest),
            }
        )
    return pd.DataFrame(rows)


def _best_labels(associations: pd.DataFrame) -> pd.DataFrame:
    """The label with the most of each topic, if it has significantly more than the rest."""
    best = associations.sort_values("mean_proportion", ascending=False).drop_duplicates("topic")
    best = best[(best["q_value"] <= FALSE_DISCOVERY_RATE) & (best["auc"] > 0.5)]
    return best.set_index("topic")[["label", "auc"]].rename(columns={"auc": "label_auc"})


def _distinctive_table(
    distinctive: Sequence[np.ndarray],
    components: np.ndarray,
    changes: FoldChanges,
    genes: np.ndarray,
) -> pd.DataFrame:
    topics = np.repeat(np.arange(len(components)), [len(indices) for indices in distinctive])
    indices = np.concatenate(distinctive)
    return pd.DataFrame(
        {
            "topic": topics + 1,
            "gene": genes[indices],
            "weight": components[topics, indices],
            "log2_fold_change": changes.estimate[topics, indices],
            "log2_fold_change_low": changes.low[topics, indices],
            "log2_fold_change_high": changes.high[topics, indices],
        }
    )


def _heat_map(ranked: np.ndarray, components: np.ndarray, genes: np.ndarray) -> pd.DataFrame:
    """Each topic's leading genes, weighed in every topic against the gene's highest weight."""
    per_topic = np.clip(GENES_IN_HEAT_MAP // len(components), 1, GENES_IN_SUMMARY)
    shown = pd.unique(ranked[:, :per_topic].ravel())
    relative = components[:, shown] / components[:, shown].max(axis=0)
    # A topic keeps its highest cell, however faint, so that it has a row in the figure.
    floors = np.minimum(MIN_WEIGHT_IN_HEAT_MAP, relative.max(axis=1))
    columns, topics = np.nonzero(floors <= relative.T)
    return pd.DataFrame(
        {
            "topic": topics + 1,
            "gene": genes[shown[columns]],
            "relative_weight": relative[topics, columns].round(3),
        }
    )


def _graph(edges: pd.DataFrame, names: pd.Series) -> pd.DataFrame:
    """The supported edges, and a row with no `other_topic` for each topic that starts none."""
    supported = edges.loc[edges["supported"], ["topic", "other_topic", "excess", "support"]]
    return names.index.to_frame(index=False).merge(supported, how="left")
