"""What every other part uses. Nothing here knows what a judge or a graph file is."""
