# Conda supplies Python. pip installs the rest, so that versions are stated once, in pyproject.toml.
name: euleragent-kit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.16
  - pip
  - pip:
      - --editable .[test]
