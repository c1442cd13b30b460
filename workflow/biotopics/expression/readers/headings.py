"""The column headings that counting tools and annotation databases write."""

import re
from collections.abc import Iterable
from itertools import product

# Tuples are in order of preference. All are spelt as `plain` returns them.
SYMBOL = (
    *("symbol", "genesymbol", "genesymbols", "hugosymbol", "hgncsymbol", "mgisymbol"),
    *("genename", "genenames", "externalgenename", "featurename"),
)
GENE = (
    *("gene", "genes", "geneid", "geneids", "ensembl", "ensemblid", "ensemblgeneid"),
    *("feature", "featureid", "transcriptid", "targetid", "locustag"),
    *SYMBOL,
    *("genestableid", "entrezgeneid", "entrezid", "entrez", "ncbigeneid", "ncbiid"),
)
SAMPLE = ("sample", "samples", "sampleid", "samplename", "cell", "cellid", "barcode")
ROW_NAME = (*GENE, *SAMPLE, "id", "name")
CHROMOSOME = (
    *("chromosome", "chr", "chrom", "chromosomename", "seqnames", "seqname"),
    *("genechr", "chromosomescaffoldname"),
)
POSITION = ("start", "end", "stop", "strand", "length", "width")
DESCRIPTION = {
    *CHROMOSOME,
    *map("".join, product(("", "gene", "transcript"), POSITION, ("", "bp", "position"))),
    *("effectivelength", "efflength", "gccontent", "description", "taxid", "hgncid"),
    *("biotype", "genebiotype", "genetype", "tffamily", "tpm", "fpkm", "rpkm", "isopct"),
    *("strandedfirst", "strandedsecond"),  # the GDC's files count each read three ways
}
# What a spreadsheet's owner, DESeq2, edgeR or limma adds beside the counts.
STATISTIC = {
    *("mean", "average", "median", "stdev", "basemean", "aveexpr", "logcpm"),
    *("foldchange", "log2foldchange", "logfc", "log2fc", "lfcse"),
    *("pvalue", "pval", "padj", "adjpval", "qvalue", "fdr"),
}
ANNOTATION = {*ROW_NAME, *DESCRIPTION, *STATISTIC}
# Such as WT1_FPKM or tpm_unstranded. TPM1 and CPM are genes.
NORMALISED = re.compile(r"(tpm|[fr]pkm)[_. ].+|.+[_. (]([ct]pm|[fr]pkm)\)?", re.IGNORECASE)
# R and pandas give their row numbers such a heading when a table is saved a second time.
ROW_NUMBER = {"x", "x1", "unnamed0", "index", "row", "no", "nr", "number"}
TOTAL = {"total", "totals", "grandtotal", "sum"}
# A file of one sample often heads its counts with one of these, and not with the sample's name.
COUNT = {
    *("count", "counts", "rawcount", "rawcounts"),
    *("expectedcount", "numreads", "estcounts", "unstranded"),
}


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
