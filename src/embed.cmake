# Writes OUTPUT, a C++ file that holds FILES, which are relative to ROOT, and BUILT_FILES, which are to BUILT_ROOT.
list(APPEND FILES ${BUILT_FILES})
list(SORT FILES)
set(entries "")
foreach(path IN LISTS FILES)
  set(root "${ROOT}")
  list(FIND BUILT_FILES "${path}" place)
  if(place GREATER -1)
    set(root "${BUILT_ROOT}")
  endif()
  file(READ "${root}/${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      EmbeddedFile{\"${path}\", \"${escaped}\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <array>

#include \"base/embedded.hpp\"

#pragma GCC diagnostic ignored \"-Woverlength-strings\"

std::span<const fxreel::EmbeddedFile> fxreel::embedded_files() {
  using namespace std::string_view_literals;
  static constexpr std::array files{
${entries}  };
  return files;
}
")
