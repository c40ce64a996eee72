# For rattler-build. `make check-conda` builds and tests it.
package:
  name: tfpb
  version: "0.2.0"

source:
  path: ../..

build:
  number: 0
  # conda's compiler for Windows is MSVC, which cannot build tfpb.
  skip: win
  script:
    - >-
      make -j"$CPU_COUNT" install PREFIX="$PREFIX" COMMAND_LINKAGE=shared LDCONFIG=true
      CC_FOR_BUILD="$CC_FOR_BUILD" LDFLAGS_FOR_BUILD="-Wl,-rpath,$BUILD_PREFIX/lib"
      PKG_CONFIG_FOR_BUILD="env PKG_CONFIG_PATH=$BUILD_PREFIX/lib/pkgconfig pkg-config"

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
    - make >=4.3
    - pkg-config
    - libprotobuf
    - protobuf-c
    - xxhash
  host:
    - protobuf-c
    - xxhash
    - zlib
  run:
    - protobuf-c >=1.4.1
    # pkg-config asks for it.
    - zlib
  run_exports:
    - ${{ pin_subpackage('tfpb', upper_bound='x.x') }}
  ignore_run_exports:
    # It is inlined.
    by_name: [xxhash]

tests:
  - package_contents:
      bin: [tfpb, protoc-gen-tfpb]
      lib: [tfpb]
      include: [tfpb/tfpb.h]
  - script:
      - tfpb top tests/data/small.run_metadata.pb
      - $CC -o call examples/call_signature.c $CFLAGS $(pkg-config --cflags --libs tfpb) $LDFLAGS -ltensorflow
      - test "$(./call tests/data/tensorflow/models/affine x y | xargs)" = "4 7 16"
    files:
      source:
        - examples/
        - tests/data/small.run_metadata.pb
        - tests/data/tensorflow/models/affine/
    requirements:
      run:
        - ${{ compiler('c') }}
        - pkg-config
        - libtensorflow 2.19.*

about:
  summary: TensorFlow's protobuf messages for C
  license: Apache-2.0 AND BSD-3-Clause AND BSD-2-Clause
  license_file: [LICENSE, NOTICE, debian/copyright]
