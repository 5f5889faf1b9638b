"""Routing with no model: ordered `rules`, a `route_table` that learns, and its store of `corrections`."""
