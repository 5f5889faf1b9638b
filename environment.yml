# Conda supplies Python. pip installs the rest, so that versions are stated once, in pyproject.toml.
name: euleragent-kit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder reads no other form than `python=`
  - pip
  - pip:
      - --editable .[test]
