# Sourced by `run` and `test`: makes .venv from the pinned versions, and sees to system packages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

# Debian's names. Qt needs the first list even without a screen.
qt_packages=(libegl1 libgl1 libxkbcommon0 libfontconfig1 libglib2.0-0 libdbus-1-3 fonts-dejavu-core)
x11_packages=(libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-render-util0
    libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0)

find_python() {
    local python
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "Tagger needs Python 3.11 or later." >&2
    return 1
}

# need_python_packages FILE: installs the versions pinned in packaging/FILE, unless they are there.
need_python_packages() {
    local pins=$root/packaging/$1 stamp=$venv/$1.installed wanted python
    wanted=$(echo "$root" | cat - "$root"/packaging/requirements*.txt "$root/pyproject.toml" | cksum)
    [[ $(cat "$stamp" 2>/dev/null) == "$wanted" ]] && return
    echo "Installing Tagger's Python packages into $venv (once) ..." >&2
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -c 'import ensurepip' 2>/dev/null || need_system_packages python3-venv
        "$python" -m venv --clear "$venv"
    fi
    "$venv/bin/python" -m pip install --quiet --requirement "$pins" --editable "$root" >&2
    "$venv/bin/python" -m compileall -q "$root/tagger_app"
    "$venv/bin/python" "$root/packaging/compile_kernels.py"
    echo "$wanted" >"$stamp"
}

# need_system_packages NAME...: installs the missing ones as root, or prints the line that does.
need_system_packages() {
    command -v dpkg-query >/dev/null || return 0
    local package missing=()
    for package in "$@"; do
        # Newer releases have some of these under the name with "t64" added.
        dpkg-query --show --showformat='${Status}\n' "$package" "${package}t64" 2>/dev/null |
            grep -q 'ok installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID == 0)); then
        echo "Installing ${missing[*]} ..." >&2
        apt-get update -qq >&2
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            "${missing[@]}" >&2
    else
        echo "Some system packages are missing. This installs them:" >&2
        echo "  sudo apt-get install ${missing[*]}" >&2
    fi
}
