"""Everything about LangGraph code that the kit did not make. `wiring` reads a graph, and `findings` checks it."""
