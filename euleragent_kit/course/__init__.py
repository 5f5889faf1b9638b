"""Exercises and progress. Start with `exercise`, then `checker`; `answers/` has a checker for each kind of answer.

`story`, `drafts` and `take_away` are the lessons' own material.
"""
