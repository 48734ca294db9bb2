# The words come from the completion for bash, which is installed nearby.

set -g __fxreel_helper (status dirname)/../../bash-completion/completions/fxreel
complete -c fxreel -n 'test (count (commandline -opc)) -eq 1' -f
complete -c fxreel -a '(bash $__fxreel_helper (commandline -opc) (commandline -ct | string collect --allow-empty))'
