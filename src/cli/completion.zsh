#compdef fxreel
# The words come from the completion for bash, which is installed nearby.

local helper=${functions_source[_fxreel]:A:h:h:h}/bash-completion/completions/fxreel
compset -P '--*='
compadd -- ${(f)"$(bash $helper "${(@Q)words[1,CURRENT]}")"}
if ((CURRENT > 2)) && [[ $PREFIX != -* ]]; then _files; fi
