settings:
  datasets:
    description: >-
      The data sets to analyse. A config that lists them stands alone, and takes nothing from
      config.yaml.
    type: array
    items: {type: object}
    minItems: 1
  results:
    description: >-
      The folder for results. By default results/ for config.yaml, and results/NAME for any other
      config file NAME.yaml.
    type: string
    pattern: "^[^{}<>]+$"
  seed:
    description: The seed of every split, fit and simulation.
    type: integer
    minimum: 0
    maximum: 2147483647
    default: 0
  mirrors:
    description: Folders to look in for published files, before downloading them.
    type: array
    items: {type: string}
    default: [../shared/data]

dataset:
  name:
    description: The name in tables and folders. Letters, digits, "_", "." and "-".
    type: string
    pattern: "^\\w[\\w.-]*$"
    maxLength: 100
  note:
    description: A remark to show on each of its tables and figures, such as "simulated".
    type: string
    default: ""
  study:
    description: The key in workflow/studies/ of the published numbers to show beside ours.
    type: [string, "null"]
    default: null

abstracts:
  abstracts:
    description: The files of abstracts.
    type: array
    items: {type: string, minLength: 1}
    minItems: 1

counts:
  counts:
    description: The files or 10x folders of counts. Several are joined by gene name.
    type: array
    items: {type: string, minLength: 1}
    minItems: 1
