# shellcheck shell=bash
# Completion for fxreel. It asks the program for commands, options and names, so it cannot fall behind.

_fxreel_names() {
  "$1" list "$2" --json 2>/dev/null | sed -n 's/^[ {]*"name": "\([^"]*\)".*/\1/p'
}

_fxreel_words() {
  local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]}
  if ((COMP_CWORD == 1)); then
    "$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'
    return
  fi
  case $previous in
    --device) _fxreel_names "$program" devices ;;
    --target) _fxreel_names "$program" targets ;;
    --quality) echo draft standard final ;;
    --backend) echo auto egl osmesa ;;
    --progress) echo auto json none ;;
    list) echo devices targets presets types ;;
    render | validate | inspect | test | preview | new) if [[ $current != -* ]]; then _fxreel_names "$program" presets; fi ;;
  esac
  if [[ $current == -* ]]; then "$program" "$command" --help 2>/dev/null | grep -o '^  -[-a-z,]*' | tr , ' '; fi
}

_fxreel() {
  mapfile -t COMPREPLY < <(compgen -W "$(_fxreel_words "$@")" -- "$2")
  if ((COMP_CWORD > 1)) && [[ $3 != -* && $3 != list ]]; then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
  fi
}

complete -o default -o filenames -F _fxreel fxreel
