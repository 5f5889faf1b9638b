"""Everything about LangGraph code that the kit did not make.

`reading/` works out what a function may return, without calling it. `wiring` puts that together into a graph,
`checks/` finds its faults, and `findings` words them. `tracing` is the one part that runs a graph.
"""
