"""The poster's experiment 1: do LDA and CTM find topics of X genes and of Y genes?"""

from itertools import combinations

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from biotopics.errors import InputError
from biotopics.expression.fitting import fit_best
from biotopics.models.base import TopicModel
from biotopics.models.ctm import CTM
from biotopics.topics.features import top_features, top_indices

RESTARTS = 10
GENES_DRAWN = 40


def equalise_genes(counts: AnnData) -> AnnData:
    """Scale each expressed gene to the same total, keeping the grand total.

    Otherwise the most expressed gene leads every topic.
    """
    totals = np.asarray(counts.X.sum(axis=0, dtype=np.float64)).ravel()
    expressed = totals > 0
    scale = sparse.diags_array(totals[expressed].mean() / totals[expressed])
    return AnnData(counts.X[:, expressed] @ scale, counts.obs, counts.var[expressed])


def check_chromosomes(dataset: str, genes: pd.DataFrame) -> None:
    if not {"X", "Y"} <= set(genes.get("chromosome", ())):
        raise InputError(
            f"Data set {dataset!r}: `xy_topics` needs genes on X and on Y, and the counts mark "
            "none of one kind. Add a chromosome column to the genes, or remove `xy_topics`."
        )


def fit_models(counts: AnnData, k: int, seed: int) -> dict[str, TopicModel]:
    """For each model, the restart with the best objective. Labels play no part."""
    return {
        name: fit_best(name, counts, k, RESTARTS, seed, n_jobs=1).model for name in ("lda", "ctm")
    }


def describe_topics(model: TopicModel, counts: AnnData) -> pd.DataFrame:
    """A row a topic. It is an X or a Y topic if that chromosome holds over half of its weight.

    Topics of one kind are numbered from the largest.
    """
    on_x, on_y = (
        model.components_ @ (counts.var["chromosome"] == name).to_numpy() for name in "XY"
    )
    top_genes = top_features(model.components_, counts.var_names, n=6)
    table = pd.DataFrame(
        {
            "kind": np.select([on_x > 0.5, on_y > 0.5], ["X", "Y"], "mixed"),
            "size": model.doc_topic_.mean(axis=0),
            "x_share": on_x,
            "y_share": on_y,
            "top_genes": [", ".join(genes) for genes in top_genes],
        }
    )
    if "label" in counts.obs:
        labels = counts.obs["label"].to_numpy()
        for label, means in pd.DataFrame(model.doc_topic_).groupby(labels).mean().iterrows():
            table[f"mean_in_{label}"] = means
    table = table.sort_values(["kind", "size"], ascending=[True, False])
    numbers = table.groupby("kind").cumcount() + 1
    table.insert(0, "topic", table["kind"] + numbers.astype(str))
    return table.assign(converged=model.converged_)


def topic_table(models: dict[str, TopicModel], counts: AnnData) -> pd.DataFrame:
    tables = {name: describe_topics(model, counts) for name, model in models.items()}
    return pd.concat(tables, names=["model", None]).reset_index("model")


def correlation_table(model: CTM, counts: AnnData) -> pd.DataFrame:
    """A row for each pair of topics, beside the level at which unrelated topics sit."""
    topics = describe_topics(model, counts)
    rows = [
        {
            "topic": topics.at[first, "topic"],
            "other": topics.at[second, "topic"],
            "pair": f"{topics.at[first, 'kind']}-{topics.at[second, 'kind']}",
            "correlation": model.correlation_[first, second],
        }
        for first, second in combinations(topics.index, 2)
    ]
    return pd.DataFrame(rows).assign(unrelated=-1 / (len(topics) - 1), converged=model.converged_)


def sensitivity_table(fits: dict[int, dict[str, TopicModel]], counts: AnnData) -> pd.DataFrame:
    """A row for each K, since the poster names none and the answer depends on it."""
    rows = []
    for k, models in fits.items():
        row: dict[str, float] = {"k": k}
        for name, model in models.items():
            kinds = describe_topics(model, counts)["kind"]
            row |= {f"{name}_{kind.lower()}_topics": (kinds == kind).sum() for kind in "XY"}
        pairs = correlation_table(models["ctm"], counts)
        across = pairs.loc[pairs["pair"] == "X-Y", "correlation"]
        row |= {
            "lowest_correlation": across.min(),
            "mean_correlation": across.mean(),
            "highest_correlation": across.max(),
            "unrelated": pairs["unrelated"].iloc[0],
            "converged": all(model.converged_ for model in models.values()),
        }
        rows.append(row)
    return pd.DataFrame(rows)


def figure_table(models: dict[str, TopicModel], counts: AnnData) -> pd.DataFrame:
    """Each topic's weight on the leading genes, then CTM's correlations, one value a row."""
    largest = np.max([model.components_.max(axis=0) for model in models.values()], axis=0)
    drawn = np.sort(top_indices(largest[None], GENES_DRAWN)[0])
    tables = [
        pd.DataFrame(
            {
                "model": name,
                "topic": topic,
                "quantity": "weight",
                "other": counts.var_names[drawn],
                "chromosome": counts.var["chromosome"].to_numpy()[drawn],
                "value": model.components_[index, drawn],
            }
        )
        for name, model in models.items()
        for index, topic in describe_topics(model, counts)["topic"].items()
    ]
    pairs = correlation_table(models["ctm"], counts).rename(columns={"correlation": "value"})
    pairs = pairs[["topic", "other", "value"]].assign(model="ctm", quantity="correlation")
    return pd.concat([*tables, pairs], ignore_index=True)
