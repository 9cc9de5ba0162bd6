# Sourced by the other scripts, which have set $root to the checkout.

python="$root/.venv/bin/python"

fail() {
    echo "$1" >&2
    exit 1
}

is_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    for candidate in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        if is_new_enough "$candidate"; then
            echo "$candidate"
            return
        fi
    done
    found=$("${PYTHON:-python3}" --version 2>/dev/null) || found="no Python"
    fail "thurnsite needs Python 3.11 or later, but found $found. Install one, or name it in PYTHON."
}

make_venv() {
    if is_new_enough "$python" && [ -e "$root/.venv/bin/pip" ]; then
        return
    fi
    base=$(find_python) || exit 1
    echo "Making .venv"
    "$base" -m venv --clear "$root/.venv" >/dev/null ||
        fail "Python could not make .venv. On Debian or Ubuntu: apt install python3-venv"
}

# Install a requirements file, unless .venv has it as it now stands.
install_requirements() {
    make_venv
    if ! cmp -s "$root/$1" "$root/.venv/installed-$1"; then
        echo "Installing $1"
        "$python" -m pip install --quiet --disable-pip-version-check --requirement "$root/$1" ||
            fail "pip could not install $1. Check the network, and run this again."
        cp "$root/$1" "$root/.venv/installed-$1"
    fi
}
