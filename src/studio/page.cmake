# Bundles the studio's page with the npm packages that its lock file pins. They are installed in the build folder.
find_program(NPM_PROGRAM npm REQUIRED)
set(page_source "${CMAKE_CURRENT_LIST_DIR}/page")
set(page_build "${PROJECT_BINARY_DIR}/src/studio/page")
file(MAKE_DIRECTORY "${page_build}")

add_custom_command(
  OUTPUT "${page_build}/installed"
  COMMAND "${CMAKE_COMMAND}" -E copy "${page_source}/package.json" "${page_source}/package-lock.json" .
  COMMAND "${NPM_PROGRAM}" ci --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
  COMMAND "${CMAKE_COMMAND}" -E touch installed
  DEPENDS "${page_source}/package-lock.json"
  WORKING_DIRECTORY "${page_build}"
  VERBATIM)

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS "${page_source}/*.ts" "${page_source}/*.tsx" "${page_source}/*.css")
set(studio_bundles src/studio/page/studio.css src/studio/page/studio.js)
list(TRANSFORM studio_bundles PREPEND "${PROJECT_BINARY_DIR}/" OUTPUT_VARIABLE studio_bundle_paths)
add_custom_command(
  OUTPUT ${studio_bundle_paths}
  COMMAND "${CMAKE_COMMAND}" -E env NODE_PATH=node_modules node_modules/.bin/esbuild "${page_source}/studio.tsx"
          --bundle --minify --format=esm --target=es2022 --jsx=automatic --jsx-import-source=preact --outdir=.
          --log-level=warning
  DEPENDS "${page_build}/installed" ${page_files}
  WORKING_DIRECTORY "${page_build}"
  VERBATIM)
