package:
  name: fire-explain # conda-forge's "fire" is a Python library.
  version: 0.2.0

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    - >-
      cmake -S . -B build -G Ninja -DFIRE_TESTS=OFF -DFIRE_BUNDLE=OFF
      -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_RPATH="$PREFIX/lib"
    - cmake --build build
    - cmake --install build

requirements:
  build:
    - c-compiler
    - cmake
    - ninja
    - pkg-config
  host:
    - expat
    - glib
    - jansson
    - libadbc-driver-manager 1.10.0.*
    - libcurl
    - libduckdb 1.5.1.*
    - libmicrohttpd
    - libsqlite >=3.51.3
    - libxgboost 3.4.2.* cpu*
    - minizip
    - onnxruntime-cpp 1.24.2.* *cpu
    - openblas
    - zlib
  run:
    - libxgboost 3.4.2.*

tests:
  - package_contents:
      bin: [fire]
      lib: [fire]
      include: [fire.h]
  - script: bash packaging/try-installed.sh "$PREFIX"
    files:
      source: [packaging/try-installed.sh]
    requirements:
      run: [c-compiler, cmake, ninja, pkg-config]

about:
  summary: Recommendations from reviews, each with one sentence that says why
  license: Apache-2.0
  license_file: LICENSE
