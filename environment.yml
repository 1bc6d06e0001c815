# What the tool and the tests need, for a machine without root. doc/install.md shows its use.
name: fast-calendar
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake
  - ninja
  - cli11
  - elfutils
  - fmt
  - gnuplot
  - libboost-devel
  - nlohmann_json
  - sqlite
  - xxhash
  - zstd
