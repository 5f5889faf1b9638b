"""What a graph can do. Start with `search`: possible runs, guarantees and differences are questions put to it."""
