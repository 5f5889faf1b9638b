"""A valid Graph -> the `ir` -> a `program`, whose `machine` knows the limits and exits; and the `export`."""
