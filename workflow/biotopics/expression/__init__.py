"""From count files to genes, classifiers and interpreted topics."""
