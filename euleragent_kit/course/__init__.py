"""Exercises and progress. Start with `exercise`, then `checker`; `answers/` has a checker for each kind of answer.

`confined/` runs Python answers, `mutating/` helps to vet exercises, and `upgrading/` keeps a learner's copy up to date.
`story`, `drafts`, `scores`, `handbook` and `take_away` are the lessons' own material.
"""
