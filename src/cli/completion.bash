# shellcheck shell=bash
# Completion for fxreel. It asks the program for commands, options and names, so it cannot fall behind.

_fxreel_names() {
  "$1" list "$2" --json 2>/dev/null | sed -n 's/^[ {]*"name": "\([^"]*\)".*/\1/p'
}

# One a line.
_fxreel_words() {
  local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]}
  if ((COMP_CWORD == 1)) && [[ $current == -* ]]; then
    printf '%s\n' --help --version
  elif ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    "$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'
  elif [[ $current == -* ]]; then
    "$program" "$command" --help 2>/dev/null | grep -o '^  -[-a-z,]*' | tr -d ' ' | tr , '\n'
  else
    case $previous in
      --device) _fxreel_names "$program" devices ;;
      --target) _fxreel_names "$program" targets ;;
      --codec) "$program" render --help | sed -n 's/^  --codec NAME *//p' | grep -oE '[a-z0-9_]{3,}' ;;
      --quality) printf '%s\n' draft standard final ;;
      --backend) printf '%s\n' auto egl osmesa ;;
      --progress) printf '%s\n' auto json none ;;
      --engine) printf '%s\n' pixi phaser godot3 godot4 libgdx cocos ;;
      --y-axis) printf '%s\n' up down ;;
      list) printf '%s\n' devices targets presets types ;;
      render | validate | inspect | test | preview | new | studio | storyboard) _fxreel_names "$program" presets ;;
    esac
  fi
}

_fxreel() {
  local previous=$3 word
  # The shell makes three words of --device=ipad.
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  COMPREPLY=()
  # Not by compgen -W, which would split a preset's name at its spaces and expand it.
  while IFS= read -r word; do
    if [[ $word == "$2"* ]]; then COMPREPLY+=("$word"); fi
  done < <(_fxreel_words "$1" "$2" "$previous")
  if ((COMP_CWORD > 1)) && [[ $previous != -* && $previous != list && $previous != help ]]; then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
  fi
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
  # zsh and fish run this file with the words so far, the last of which may be empty.
  COMP_WORDS=("$@")
  COMP_CWORD=$(($# - 1))
  if [[ ${COMP_WORDS[-1]} == --*=* ]]; then
    _fxreel_words "$1" "${COMP_WORDS[-1]#*=}" "${COMP_WORDS[-1]%%=*}"
  else
    _fxreel_words "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  fi
else
  complete -o default -o filenames -F _fxreel fxreel
fi
