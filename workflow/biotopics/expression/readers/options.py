"""What a reader is told about a count file, beyond its path."""

from collections.abc import Collection
from dataclasses import dataclass

from biotopics.expression.readers.headings import ANNOTATION, NORMALISED, plain


@dataclass(frozen=True)
class ReadOptions:
    """Each field is needed only where the file itself leaves the question open.

    Attributes
    ----------
    genes_in
        "rows" or "columns", for tables and R matrices.
    matrix
        The matrix to read where a file holds several: an .h5ad layer (or "raw"), an R object
        such as "dge$counts", a workbook's sheet, or a genome of a 10x v2 file.
    gene_column
        The gene annotation that holds the names to use.
    decimal
        "." or ",", for tables whose numbers could be read either way.
    sample_names
        Names known to be samples, from a sample sheet. They settle `genes_in`.
    annotation_columns
        Columns of a table that describe its rows and are not counts.
    """

    genes_in: str | None = None
    matrix: str | None = None
    gene_column: str | None = None
    decimal: str | None = None
    sample_names: Collection[str] = ()
    annotation_columns: Collection[str] = ()

    def is_annotation(self, heading: str) -> bool:
        """Whether numbers under this heading are no counts. A sample may be called End."""
        if plain(heading) in map(plain, self.annotation_columns):
            return True
        is_usual = plain(heading) in ANNOTATION or NORMALISED.fullmatch(heading) is not None
        return is_usual and heading not in self.sample_names
