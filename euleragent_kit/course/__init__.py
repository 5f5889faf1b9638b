"""Exercises, their checker, and what is built on it. Start with `exercise.py`, then `checker.py`."""
