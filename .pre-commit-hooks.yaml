- id: ooxml-numbering
  name: ooxml-numbering
  description: Check the clause numbers, cross-references and contents of Word files.
  entry: ooxml-numbering check
  language: python
  files: '(?i)\.do[ct][xm]$'
  exclude: '(^|/)~\$'  # Word's lock files
  require_serial: true  # the command uses every core by itself
