"""The magics and the widgets. Each widget's logic is in Python; its front end only shows it.

`import euleragent_kit` comes through here for the magics, so nothing is imported until it is used.
"""
