"""The learner's own copy of the course, and how it is brought up to date. Start with `upgrade`."""
