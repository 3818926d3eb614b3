#!/usr/bin/env bash
# Installs the languages that are missing, on Ubuntu or Debian, and leaves gradewright beside this script.
# Given a folder, it leaves out the students' languages in which that folder has no file.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=${1:-}
students="{{students}}"
authors="{{authors}}"
packages=()

# need LANGUAGE PROGRAM ENDINGS PACKAGE...
need() {
  local language=$1 program=$2 endings=$3
  shift 3
  if command -v "$program" >/dev/null; then return; fi
  if [[ " $authors " != *" $language "* ]]; then
    if [[ " $students " != *" $language "* ]]; then return; fi
    if [[ -n $work ]]; then
      local pattern=".*\.($endings|zip|tar|tgz|gz)"
      if [[ -z $(cd "$work" && find . -path '*/.*' -prune -o -regextype posix-extended -iregex "$pattern" -print -quit) ]]; then return; fi
    fi
  fi
  packages+=("$@")
}

need python python3 'py|pyw|ipynb' python3
need java javac 'java' default-jdk-headless
need c gcc 'c' gcc libc6-dev
need cpp g++ 'cpp|cc|cxx|c\+\+' g++
need rust rustc 'rs' rustc
need javascript node 'js|mjs|cjs' nodejs
need matlab octave-cli 'm|mlx' octave

if ((${#packages[@]})); then
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y)
  if ((EUID != 0)); then apt=(sudo "${apt[@]}"); fi
  "${apt[@]}" update
  # Ubuntu 22.04's default is Java 11, which is older than what students have.
  if apt-cache show openjdk-21-jdk-headless >/dev/null 2>&1; then
    packages=("${packages[@]/default-jdk-headless/openjdk-21-jdk-headless}")
  fi
  "${apt[@]}" install --no-install-recommends "${packages[@]}"
fi

if [[ -f $here/install.sh && ! -x $here/gradewright ]]; then
  export PATH="$PATH:$HOME/.local/bin:$HOME/.cargo/bin"
  bash -e "$here/install.sh"
  installed=$(command -v gradewright) || {
    echo "error: $here/install.sh did not put gradewright on the PATH" >&2
    exit 1
  }
  ln -sf "$installed" "$here/gradewright"
fi
[[ -x $here/gradewright ]] || chmod +x "$here/gradewright"
"$here/gradewright" --version
