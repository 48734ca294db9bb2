# All that building and testing needs, from conda-forge, for any Linux and with no root. See docs/install.md.
name: fxreel
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - binutils
  - ccache
  - cmake
  - git
  - gxx
  - ninja
  - nodejs
  - pkg-config
  # Libraries
  - cairo
  - cereal
  - cli11
  - cpp-httplib
  - ffmpeg=*=gpl*
  - fmt
  - fontconfig
  - freetype
  - fribidi
  - glslang
  - harfbuzz
  - icu
  - isa-l
  - lcms2
  - libavif
  - libhwy
  - libimagequant
  - libjpeg-turbo
  - librsvg
  - libtiff
  - libwebp
  - muparser
  - nlohmann_json
  - openexr
  - pugixml
  - xxhash
  - zimg
  - zlib
  - zstd
  # What pkg-config wants for those
  - expat
  - glib
  - liblzma-devel
  - libxml2-devel
  # The driver and the fonts
  - libegl-devel
  - libgles-devel
  - mesalib
  - font-ttf-dejavu
  - font-ttf-noto-emoji
  # For the tests
  - fish
  - gmock
  - groff
  - imagemagick
  - jsonschema
  - parallel
  - strace
  - zsh
