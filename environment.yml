# What it takes to build FIRE and run `make test`.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cmake
  - ninja
  - pkg-config

  - expat
  - glib
  - jansson
  - libadbc-driver-manager=1.10.0
  - libcurl
  - libduckdb=1.5.1
  - libmicrohttpd
  - libsqlite>=3.51.3
  - libxgboost=3.4.2=cpu*
  - minizip
  - onnxruntime-cpp=1.24.2=*cpu
  - openblas
  - zlib

  - cmocka
  - pytest
  - pytest-xdist
  - python=3.12
