"""Any result -> text, HTML or a diagram. Each view module has `text(result)` and `html(result)`."""
