#!/bin/sh
# The device `oclgrind`: the `opencl` bridge beside this file, under the simulator.
command -v oclgrind >/dev/null || { echo "there is no oclgrind: apt-get install oclgrind" >&2; exit 127; }
exec oclgrind "$(dirname "$0")/oprig-bridge-opencl" "$@"
