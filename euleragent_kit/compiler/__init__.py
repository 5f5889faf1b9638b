"""A valid Graph -> the IR (`ir`) -> a Python file that needs no kit (`export`)."""
