counts:
  genes_in:
    description: >-
      Whether a table's or an R matrix's genes are its rows or its columns. Needed only where
      neither the sample sheet, the gene names nor the headings say.
    enum: [rows, columns, null]
    default: null
  matrix:
    description: >-
      The matrix to read where a file holds several: a layer of an .h5ad file (or raw), an R
      object such as dge$counts, a workbook's sheet, or a genome of a 10x v2 file.
    type: [string, "null"]
    default: null
  gene_column:
    description: >-
      The gene annotation to name genes by; gene_id keeps the file's identifiers. By default a
      column of symbols, where there is one.
    type: [string, "null"]
    default: null
  annotation_columns:
    description: Numeric columns of a count table that are not counts, beyond the usual ones.
    type: array
    items: {type: string}
    default: []
  decimal:
    description: The decimal mark of a table whose numbers, such as 1,234, could be read two ways.
    enum: [".", ",", null]
    default: null
  sample_sheet:
    description: A table with a row for each sample (CSV, TSV, xlsx or R data).
    type: [string, "null"]
    default: null
  sample_table:
    description: The sheet or R data frame to read, where the sample sheet's file has several.
    type: [string, "null"]
    default: null
  sample_column:
    description: >-
      The sample sheet's column of sample names. By default the one that matches most samples.
    type: [string, "null"]
    default: null
  match_by:
    description: How the sample sheet's rows meet the samples. Use order only for unnamed samples.
    enum: [name, order]
    default: name
  sample_pattern:
    description: >-
      A regular expression on sample names. Each named group, such as (?P<organ>[^_]+), becomes a
      column of the samples.
    type: [string, "null"]
    default: null
  file_pattern:
    description: The same as sample_pattern, on the name of the file that each sample came from.
    type: [string, "null"]
    default: null
  label:
    description: The column of the samples that holds their class. Without it nothing is classified.
    type: [string, "null"]
    default: null
  label_names:
    description: New names for labels, by old name. Labels given the same name become one class.
    type: object
    additionalProperties: {type: string, minLength: 1}
    default: {}
  group:
    description: The column, such as a donor, whose samples must stay in one fold.
    type: [string, "null"]
    default: null
  subset:
    description: The values to keep of each named column of the samples.
    type: object
    additionalProperties:
      type: array
      items: {type: [string, number, boolean]}
      minItems: 1
    default: {}
  genes:
    description: The genes to keep. By default all.
    type: array
    items: {type: [string, integer]}
    default: []
  model:
    description: >-
      A saved model (.npz) to apply to these samples. They get its topic proportions, and nothing
      is fitted or classified.
    type: [string, "null"]
    default: null
