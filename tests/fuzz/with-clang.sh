#!/bin/sh
# Runs a command line of the build's compiler with clang in its place, as only clang has libFuzzer.
# Debian's default one, 14, cannot parse libstdc++'s ranges.
shift
exec clang++-22 -Wno-unknown-warning-option "$@"
