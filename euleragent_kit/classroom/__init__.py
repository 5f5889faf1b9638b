"""Set homework and mark it. docs/marking.md describes both.

`grading.py` is the way in: download -> students -> marks -> sheets and pages -> the output folder.
"""
