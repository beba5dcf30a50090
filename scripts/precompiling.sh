#!/usr/bin/env bash
# Runs a g++ command with the standard library's headers precompiled, which saves a third of a build.
# ccache calls it on a miss, so the cache's keys and the compile commands stay as they are; and
# clang-tidy, which reads those, still finds an include that is missing.
# Usage: OPRIG_PRECOMPILED=FOLDER scripts/precompiling.sh COMPILER ARGUMENT...
set -euo pipefail
[[ $1 == *[cg]++* && $1 != *clang* && ${!#} == *.cc ]] || exec "$@"

# A precompiled header is sure to fit only the options that it was made with.
options=()
for argument in "${@:2}"; do
  case $argument in
    -[Ofgm]* | -std=* | --param=* | -DNDEBUG | -D_* | -pthread) options+=("$argument") ;;
  esac
done
header=$OPRIG_PRECOMPILED/$(md5sum <<<"$1 ${options[*]}" | cut -d' ' -f1).h

# It takes four files' savings to make, so the first three with these options go without. Nobody
# waits for the one that makes it.
echo >>"$header.uses"
if (($(wc -l <"$header.uses") > 3)) && mkdir "$header.begun" 2>/dev/null; then
  printf '#include <%s>\n' algorithm array atomic chrono cmath cstring filesystem functional map \
    memory mutex numeric optional set span sstream string string_view variant vector >"$header"
  "$1" "${options[@]}" -x c++-header "$header" -o "$header.new" && mv "$header.new" "$header.gch"
fi
# g++ inlines a little differently with it, and may then warn falsely. So the plain command has the
# last word on whatever draws a message.
[[ -e $header.gch ]] && messages=$("$@" -include "$header" 2>&1) && [[ -z $messages ]] || exec "$@"
