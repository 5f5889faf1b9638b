"""The magics, and one file for each widget. A widget's logic is in Python; its front end only shows it."""
