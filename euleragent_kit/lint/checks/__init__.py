"""The lint's checks. Each is a small generator, named for what it finds, that takes a `Wiring`."""
