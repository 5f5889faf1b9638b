"""Set homework and mark it. docs/marking.md describes both.

`grading.py` is the way in: download -> layouts -> students -> marks -> gradebook and pages -> output.
"""
