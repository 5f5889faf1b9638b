"""Test tables, and the mutants that test them. Start with `table_file`, then `results`."""
