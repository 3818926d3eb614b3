#!/usr/bin/env bash
# Leaves gradewright beside this script, and installs into tools/ each language that the machine lacks or has
# only in an old version. They come from conda-forge, which needs no root and is one folder to cache.
# Given a folder, it leaves out the students' languages in which that folder has no file.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=${1:-}
students="{{students}}"
authors="{{authors}}"
tools=$here/tools
export PATH=$tools/bin:$PATH
packages=()

# is_used LANGUAGE ENDINGS
is_used() {
  if [[ " $authors " == *" $1 "* ]]; then return 0; fi
  if [[ " $students " != *" $1 "* ]]; then return 1; fi
  if [[ -z $work ]]; then return 0; fi
  local pattern=".*\.($2|zip|tar|tgz|gz)"
  local search=(-path '*/.*' -prune -o -regextype posix-extended -iregex "$pattern" -print -quit)
  [[ -n $(cd "$work" && find . "${search[@]}") ]]
}

# need PROGRAM OLDEST PACKAGE
need() {
  local version shape='v?[0-9][0-9.]*(-[a-z]+)?'
  # The first word that is only a version, as in "gcc (Ubuntu 11.4.0-1ubuntu1) 11.4.0" or "v12.22.9".
  version=$("$1" --version 2>/dev/null | tr ' ' '\n' | grep -Ex -m 1 "$shape" | tr -d v) || true
  if [[ -z $version ]] || ! printf '%s\n' "$2" "$version" | sort --version-sort --check=quiet; then
    packages+=("$3")
  fi
}

if is_used python 'py|pyw|ipynb'; then need python3 3.11 'python>=3.12'; fi
if is_used java java; then need javac 17 'openjdk>=21'; fi
# Rust links with the C compiler.
if is_used c c || is_used rust rs; then need gcc 12 'gcc>=13'; fi
if is_used cpp 'cpp|cc|cxx|c\+\+'; then need g++ 12 'gxx>=13'; fi
if is_used rust rs; then need rustc 1.85 'rust>=1.85'; fi
if is_used javascript 'js|mjs|cjs'; then need node 18 'nodejs>=20'; fi
if is_used matlab 'm|mlx'; then need octave-cli 7 'octave>=8'; fi

if ((${#packages[@]})); then
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  if ! installer=$(command -v micromamba); then
    if ! command -v curl >/dev/null; then
      apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y)
      if ((EUID != 0)); then apt=(sudo "${apt[@]}"); fi
      "${apt[@]}" update
      "${apt[@]}" install --no-install-recommends curl ca-certificates
    fi
    installer=$scratch/micromamba
    curl -fsSL --retry 3 -o "$installer" \
      https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
    chmod +x "$installer"
  fi
  if [[ -d $tools/conda-meta ]]; then action=install; else action=create; fi
  "$installer" "$action" --yes --quiet --root-prefix "$scratch/root" --prefix "$tools" \
    --override-channels --channel conda-forge "${packages[@]}"
  # A cache is named after this list.
  printf '%s\n' "${packages[@]}" >>"$tools/installed.txt"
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
