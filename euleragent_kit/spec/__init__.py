"""YAML text -> Graph, as much of it as can be read.

`source` holds the text, `parse` turns it into plain data, and `recover` fits the data to the models in `fields`.
`positions` and `edits` lead back from a fault to the text, and only run when there is a fault.
"""
