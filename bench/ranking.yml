# The peer that lists are measured against.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - implicit
      - pandas
