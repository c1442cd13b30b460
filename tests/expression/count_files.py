"""One small matrix, and writers that save it in each format that users bring."""

import gzip

import h5py
import numpy as np
import pandas as pd
import rdata
import scipy.io
from anndata import AnnData
from scipy import sparse

COUNTS = pd.DataFrame(
    [[10, 0, 3, 2500], [0, 7, 41, 1], [5, 5, 0, 90]],
    index=["007", "S2", "S3"],
    columns=["Adh", "NA", "nan", "Xrp1"],
)
CLEAN = "gene,007,S2,S3\nAdh,10,0,5\nNA,0,7,5\nnan,3,41,0\nXrp1,2500,1,90\n"
GENE_IDS = [f"ID{number}" for number in range(4)]


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = text.encode()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def assert_counts(found, expected=COUNTS):
    pd.testing.assert_frame_equal(found.to_df(), expected, check_dtype=False)


def changed(counts, action):
    return list(counts.uns["changes"].query("action == @action")["name"])


def write_csv(folder):
    return save(folder / "counts.csv", CLEAN)


def write_gzipped_tsv(folder):
    return save(folder / "counts.tsv.gz", CLEAN.replace(",", "\t"))


def write_xlsx(folder):
    COUNTS.T.to_excel(folder / "counts.xlsx", index_label="gene", startrow=2, startcol=1)
    return folder / "counts.xlsx"


def write_h5ad(folder):
    AnnData(COUNTS).write_h5ad(folder / "counts.h5ad")
    return folder / "counts.h5ad"


def write_10x_v2_folder(folder):
    save(folder / "genes.tsv", "".join(map("{}\t{}\n".format, GENE_IDS, COUNTS.columns)))
    save(folder / "barcodes.tsv", "\n".join(COUNTS.index))
    scipy.io.mmwrite(folder / "matrix.mtx", sparse.coo_array(COUNTS.T))
    return folder


def write_10x_v3_folder(folder, prefix=""):
    rows = [*map("{}\t{}\tGene Expression".format, GENE_IDS, COUNTS), "CD3\tCD3\tAntibody Capture"]
    save(folder / f"{prefix}features.tsv.gz", "\n".join(rows))
    save(folder / f"{prefix}barcodes.tsv.gz", "\n".join(COUNTS.index))
    with gzip.open(folder / f"{prefix}matrix.mtx.gz", "wb") as file:
        scipy.io.mmwrite(file, sparse.coo_array(COUNTS.assign(CD3=900).T))
    return folder


def write_geo_matrix(folder):
    write_10x_v3_folder(folder, "GSM1_")
    write_10x_v3_folder(folder, "GSM2_")
    return folder / "GSM2_matrix.mtx.gz"


def _write_10x_h5(path, group, table, names):
    matrix = sparse.csr_array(table)
    arrays = {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr}
    arrays |= {"shape": matrix.shape[::-1], "barcodes": np.array(table.index, dtype="S")}
    arrays |= {name: np.array(values, dtype="S") for name, values in names.items()}
    with h5py.File(path, "w") as file:
        for name, values in arrays.items():
            file[f"{group}/{name}"] = values
    return path


def write_10x_v2_h5(folder):
    names = {"genes": GENE_IDS, "gene_names": COUNTS.columns}
    return _write_10x_h5(folder / "v2.h5", "dm6", COUNTS, names)


def write_10x_v3_h5(folder):
    names = {
        "features/id": [*GENE_IDS, "CD3"],
        "features/name": [*COUNTS.columns, "CD3"],
        "features/feature_type": ["Gene Expression"] * 4 + ["Antibody Capture"],
    }
    return _write_10x_h5(folder / "v3.h5", "matrix", COUNTS.assign(CD3=900), names)


def write_featurecounts(folder):
    places = {"Chr": "2L;2L", "Start": "1;90", "End": "50;200", "Strand": "+;+", "Length": 161}
    table = pd.DataFrame(places, index=COUNTS.columns).join(
        COUNTS.T.rename(columns="b/{}.bam".format)
    )
    comment = '# Program:featureCounts v2.0.1; Command:"featureCounts" "-a" "genes.gtf"\n'
    return save(folder / "counts.out", comment + table.to_csv(sep="\t", index_label="Geneid"))


def write_htseq(folder):
    tallies = "__no_feature\t900\n__ambiguous\t8\n"
    return [
        save(folder / f"{name}.htseq.txt", row.to_csv(sep="\t", header=False) + tallies)
        for name, row in COUNTS.iterrows()
    ]


def write_salmon(folder):
    paths = []
    for name, row in COUNTS.iterrows():
        table = pd.DataFrame({"Length": 9, "EffectiveLength": 7.5, "TPM": 0.25, "NumReads": row})
        paths.append(save(folder / name / "quant.sf", table.to_csv(sep="\t", index_label="Name")))
    return paths


def write_gct_1_2(folder):
    table = pd.DataFrame({"Description": "na"}, index=COUNTS.columns).join(COUNTS.T)
    text = table.to_csv(sep="\t", index_label="Name")
    return save(folder / "counts.gct", "#1.2\n4\t3\n" + text)


def write_gct_1_3(folder):
    header, body = COUNTS.T.to_csv(sep="\t", index_label="id").split("\n", 1)
    return save(folder / "counts.gct", f"#1.3\n4\t3\t0\t1\n{header}\nage\t1\t2\t3\n{body}")


def write_rds(folder):
    table = COUNTS.T.rename_axis("gene").reset_index()
    rdata.write_rds(folder / "counts.rds", table)
    return folder / "counts.rds"


def write_rda(folder):
    genes = pd.DataFrame({"Symbol": COUNTS.columns}, index=GENE_IDS)
    rdata.write_rda(
        folder / "x.rda", {"dge": {"counts": COUNTS.T.set_axis(GENE_IDS), "genes": genes}}
    )
    return folder / "x.rda"


def write_files_in_other_gene_orders(folder):
    first = save(folder / "a.csv", COUNTS[:2].T.to_csv(index_label="gene"))
    return [first, save(folder / "b.csv", COUNTS[2:].T[::-1].to_csv(index_label="gene"))]


WRITERS = [function for name, function in list(globals().items()) if name.startswith("write_")]
