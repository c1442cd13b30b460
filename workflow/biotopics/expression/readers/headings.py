"""The column headings that counting tools and annotation databases write."""

import re
from collections.abc import Iterable

# Tuples are in order of preference. All are spelt as `plain` returns them.
SYMBOL = (
    *("symbol", "genesymbol", "genesymbols", "hugosymbol", "hgncsymbol", "mgisymbol"),
    *("genename", "genenames", "externalgenename", "featurename"),
)
GENE = (
    *("gene", "genes", "geneid", "geneids", "ensembl", "ensemblid", "ensemblgeneid"),
    *("feature", "featureid", "transcriptid", "targetid", "locustag"),
    *SYMBOL,
    *("entrezgeneid", "entrezid", "entrez"),
)
SAMPLE = ("sample", "samples", "sampleid", "samplename", "cell", "cellid", "barcode")
ROW_NAME = (*GENE, *SAMPLE, "id", "name")
CHROMOSOME = ("chromosome", "chr", "chrom", "chromosomename", "seqnames", "seqname")
DESCRIPTION = {
    *CHROMOSOME,
    *("start", "end", "startposition", "endposition", "strand", "width", "description"),
    *("length", "genelength", "effectivelength", "efflength", "gccontent"),
    *("biotype", "genebiotype", "genetype", "tpm", "fpkm", "rpkm"),
}
ANNOTATION = {*ROW_NAME, *DESCRIPTION}
TOTAL = {"total", "totals", "grandtotal", "sum"}
# A file of one sample often heads its counts with one of these, and not with the sample's name.
COUNT = {"count", "counts", "rawcount", "rawcounts", "expectedcount", "numreads", "estcounts"}


def plain(heading: object) -> str:
    """A heading without case, spaces or punctuation, so that "Gene ID" equals "gene_id"."""
    return re.sub(r"[\W_]+", "", str(heading)).casefold()


def find(headings: Iterable[str], wanted: Iterable[str]) -> str | None:
    """The heading for the first wanted name that has one, exact spelling first."""
    headings = list(headings)
    by_plain = {plain(heading): heading for heading in reversed(headings)}
    for name in wanted:
        if name in headings:
            return name
        if plain(name) in by_plain:
            return by_plain[plain(name)]
    return None
