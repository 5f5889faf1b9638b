nodes: &all [*all]
edges: []
