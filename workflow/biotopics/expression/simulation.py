"""Count files with planted answers, in the formats that Cell Ranger and featureCounts write."""

import gzip
import io
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.io

from biotopics.simulate import Planted, simulate_counts

CELL_TYPES = ["alpha", "beta", "gamma", "delta", "epsilon"]
MARKERS_A_TOPIC = 30
OTHER_GENES = 150
N_DONORS = 10
# Of the topics' log weights. Alpha's and beta's rise together; gamma's and delta's are opposed.
COVARIANCE = [
    [4.0, 3.6, 0.0, 0.0, 0.0],
    [3.6, 4.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 1.5, -1.4, 0.0],
    [0.0, 0.0, -1.4, 1.5, 0.0],
    [0.0, 0.0, 0.0, 0.0, 1.0],
]


def marker_genes() -> dict[str, list[str]]:
    """The genes that each cell type's topic raises."""
    return {
        name: [f"{name.upper()}{number + 1}" for number in range(MARKERS_A_TOPIC)]
        for name in CELL_TYPES
    }


def simulate_cells(n_cells: int, seed: int) -> tuple[Planted, list[str], pd.DataFrame]:
    """Cells that each lean to their own type's topic: the counts, the genes and a sample sheet."""
    rng = np.random.default_rng(seed)
    n_topics = len(CELL_TYPES)
    genes = [gene for markers in marker_genes().values() for gene in markers]
    genes += [f"COMMON{number + 1}" for number in range(OTHER_GENES)]
    topics = np.tile(rng.lognormal(sigma=0.7, size=len(genes)), (n_topics, 1))
    is_marker = np.arange(len(genes)) // MARKERS_A_TOPIC == np.arange(n_topics)[:, None]
    topics[is_marker] *= 40
    topics /= topics.sum(axis=1, keepdims=True)

    types = rng.permutation(np.arange(n_cells) % n_topics)
    mean = 3 * np.eye(n_topics)[types]
    planted = simulate_counts(topics, n_cells, 1000, mean=mean, covariance=COVARIANCE, seed=seed)
    sheet = pd.DataFrame(
        {
            "barcode": ["".join(rng.choice(list("ACGT"), 16)) + "-1" for _ in types],
            "cell_type": np.array(CELL_TYPES)[types],
            "donor": [f"donor{number + 1}" for number in rng.integers(N_DONORS, size=n_cells)],
        }
    )
    return planted, genes, sheet


def simulate_sexes(n_people: int, seed: int) -> tuple[Planted, pd.Series, pd.DataFrame]:
    """Two X topics, and two Y topics that only males use.

    Returns the counts, each gene's chromosome, and a sample sheet.
    """
    rng = np.random.default_rng(seed)
    chromosomes = ["X"] * 16 + ["Y"] * 10 + ["7"] * 4
    genes = [f"CHR{name}G{number + 1}" for number, name in enumerate(chromosomes)]
    topics = np.full((4, len(genes)), 0.1)
    topics[:2, 16:26] = 0
    for topic, own_genes in enumerate([slice(0, 8), slice(8, 16), slice(16, 21), slice(21, 26)]):
        topics[topic, own_genes] = 1
    topics *= rng.lognormal(size=len(genes))
    topics /= topics.sum(axis=1, keepdims=True)

    is_male = rng.permutation(np.arange(n_people) % 2 == 1)
    mean = np.where(is_male[:, None], [0, 0, 0, 0], [0, 0, -8, -8])
    planted = simulate_counts(topics, n_people, 20_000, mean=mean, covariance=0.5, seed=seed)
    names = [f"{number + 1:03d}" for number in range(n_people)]
    sheet = pd.DataFrame({"person": names, "sex": np.where(is_male, "male", "female")})
    return planted, pd.Series(chromosomes, index=genes), sheet


def write_cells(folder: Path, sheet_path: Path, seed: int, n_cells: int = 500) -> None:
    """Write a 10x v3 folder, and a sample sheet in another order."""
    planted, genes, sheet = simulate_cells(n_cells, seed)
    matrix = io.BytesIO()
    scipy.io.mmwrite(matrix, planted.counts.T, field="integer")
    features = [f"SIM{number:05d}\t{gene}\tGene Expression" for number, gene in enumerate(genes)]
    contents = {
        "matrix.mtx.gz": matrix.getvalue(),
        "features.tsv.gz": _lines(features).encode(),
        "barcodes.tsv.gz": _lines(list(sheet["barcode"])).encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(gzip.compress(content, mtime=0))  # the same bytes each run
    sheet.sort_values("barcode").to_csv(sheet_path, index=False)


def write_sexes(path: Path, sheet_path: Path, seed: int, n_people: int = 60) -> None:
    """Write a featureCounts table and its sample sheet."""
    planted, chromosomes, sheet = simulate_sexes(n_people, seed)
    columns = [f"aligned/{person}.bam" for person in sheet["person"]]
    counts = pd.DataFrame(planted.counts.T.toarray(), index=chromosomes.index, columns=columns)
    places = pd.DataFrame(
        {"Chr": "chr" + chromosomes, "Start": 1, "End": 1000, "Strand": "+", "Length": 1000}
    )
    table = places.join(counts).to_csv(sep="\t", index_label="Geneid")
    path.write_text("# Simulated counts in the format of featureCounts\n" + table)
    sheet.to_csv(sheet_path, sep="\t", index=False)


def write_gene_sets(path: Path) -> None:
    """Write each planted topic's markers as a GMT file."""
    sets = [[f"{name} cell markers", "simulated", *genes] for name, genes in marker_genes().items()]
    path.write_text(_lines(["\t".join(cells) for cells in sets]))


def _lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
