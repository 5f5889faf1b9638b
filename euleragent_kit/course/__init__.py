"""Exercises, their checker, and what is built on it. Start with `exercise.py`, then `checker.py`.

Each kind of answer has a reader: `graphs` (with `likeness`), `tables`, `replies`, and `programs` (with `processes` and
`runner`). `progress` and `classroom/` use the checker. `story`, `drafts` and `take_away` are the lessons' own material.
"""
