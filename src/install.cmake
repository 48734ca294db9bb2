# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/fxreel")
write_basic_package_version_file(fxreel-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(TARGETS fxreel EXPORT fxreel-targets)
install(EXPORT fxreel-targets NAMESPACE fxreel:: DESTINATION "${package_folder}")
install(FILES src/golden/fxreel-config.cmake src/golden/fxreel-goldens.cmake
              "${PROJECT_BINARY_DIR}/fxreel-config-version.cmake"
        DESTINATION "${package_folder}")

add_custom_command(OUTPUT fxreel.1.gz
  COMMAND fxreel manual >fxreel.1
  COMMAND gzip --force --best --no-name fxreel.1
  DEPENDS fxreel)
add_custom_target(man_page ALL DEPENDS fxreel.1.gz)
install(FILES "${PROJECT_BINARY_DIR}/fxreel.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES src/cli/completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME fxreel)
install(FILES src/cli/completion.zsh DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" RENAME _fxreel)
install(FILES src/cli/completion.zsh DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" RENAME _fxreel)  # Debian's
install(FILES src/cli/completion.fish DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" RENAME fxreel.fish)
install(PROGRAMS scripts/farm/fxreel-parallel scripts/farm/fxreel-slurm TYPE BIN)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs scenes TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The fxreel project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "offline renderer of 2D game effects")
set(CPACK_PACKAGE_DESCRIPTION "fxreel turns JSON scenes of particles, grids, lights, text and footage into PNG
frames or clips, with no display or GPU. It cuts trailers to the stores' rules,
guards effects with golden images and previews folders of presets.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what is opened at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri, fonts-manrope, fonts-dejavu-core, fonts-noto-color-emoji")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libosmesa6, parallel, slurm-client")
include(CPack)
