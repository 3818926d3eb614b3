#!/usr/bin/env bash
# check.sh PATH [FLAG...]
# Runs `gradewright check` on the exercises beside this script, with the languages that setup.sh installed.
here=$(cd "$(dirname "$0")" && pwd)
PATH=$here/tools/bin:$PATH exec "$here/gradewright" check "$here/exercise" "$@"
