"""One checker for each kind of answer. Each reads an answer once, and then finds its mistakes check by check."""
