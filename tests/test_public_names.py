import ast

from graphs import ROOT

import euleragent_kit as ek


def test_every_name_in_the_stub_is_there_and_is_no_module():
    stub = ast.parse((ROOT / "euleragent_kit" / "__init__.pyi").read_text(encoding="utf-8"))
    names = [alias.asname for line in stub.body if isinstance(line, ast.ImportFrom) for alias in line.names]
    assert sorted(names) == sorted(ek.__all__)  # without `as`, a type checker takes a name for private
    assert all(callable(getattr(ek, name)) for name in names)
