# shellcheck shell=bash
# The tools that the tests and the linters need. Those that Debian lacks go in a cache folder of their own.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/gradewright-ci
export PATH=$PATH:$tools/bin

lacks() {
    ! command -v "$1" > /dev/null
}

install_debian_packages() {
    local needed packages=() as_root=()
    for needed in gcc:gcc g++:g++ javac:default-jdk-headless node:nodejs npm:npm octave-cli:octave \
        python3:python3-venv chromium:chromium shellcheck:shellcheck unzip:unzip git:git; do
        if lacks "${needed%:*}"; then packages+=("${needed#*:}"); fi
    done
    if [ ${#packages[@]} -eq 0 ]; then return; fi
    if [ "$(id -u)" != 0 ]; then as_root=(sudo); fi
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qy --no-install-recommends "${packages[@]}"
}

install_python_tools() {
    if [ ! -x "$tools/python/bin/check-jsonschema" ]; then
        python3 -m venv "$tools/python"
        "$tools/python/bin/pip" -q install ruff==0.17.8 mypy==2.5.0 check-jsonschema
    fi
    ln -sf "$tools/python/bin/check-jsonschema" "$tools/bin/"
}

# Version 9, since version 10 does not run on the Node.js of Debian 12 or Ubuntu 24.04.
install_eslint() {
    if [ ! -x "$tools/node/node_modules/.bin/eslint" ]; then
        npm install --prefix "$tools/node" --loglevel=error --no-audit --no-fund \
            eslint@9 @eslint/js@9 globals@16
    fi
}

install_actionlint() {
    if ! lacks actionlint; then return; fi
    if lacks micromamba; then
        echo "Install actionlint, or micromamba so that this script can." >&2
        return 1
    fi
    micromamba create -qy -p "$tools/actionlint" -c conda-forge actionlint
    ln -sf "$tools/actionlint/bin/actionlint" "$tools/bin/"
}

install_tools() {
    mkdir -p "$tools/bin"
    install_debian_packages
    install_python_tools
    install_eslint
    install_actionlint
}
