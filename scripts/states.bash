# shellcheck shell=bash
# states COMMAND...: a line for each scene and time, with a digest of all that the command's `inspect` prints.
states() {
  # shellcheck disable=SC2016  # for the inner shell
  { printf '%s 0.51\n' scenes/{,finish/,grids/,layers/,transitions/}*.json presets/*.json && printf '%s 2.25\n' scenes/*.json; } |
    xargs -P "$(nproc)" -L 1 bash -c \
      'state=$("${@:1:$#-2}" inspect "${@: -2:1}" --time "${@: -1}" --device iphone-16) && echo "${*: -2} $(md5sum <<<"$state")"' \
      inspect "$@" | sort
}
