"""Solutions with one slip each. `vetting` makes sure that an exercise refuses them."""
