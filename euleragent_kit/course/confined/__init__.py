"""Where a Python answer runs: `fork_server` makes a `worker`, `confinement` locks it in, and `runner` tries it."""
