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
    for candidate in ${PYTHON:-python3 python3.15 python3.14 python3.13 python3.12 python3.11 python}; do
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

# Tell from pip's log what went wrong.
advice_from() {
    if grep -q "No space left on device" "$1"; then
        echo "The disk is full. Make room, and run this again."
    elif grep -Eq "Could not fetch URL.*(onnection|imed out|ssl|SSL|proxy|5[0-9][0-9] )" "$1"; then
        echo "It could not reach the package index. Check the network, and run this again."
    elif grep -Eq "No matching distribution|subprocess-exited-with-error|Failed building" "$1"; then
        echo "A package has no ready-made build for $("$python" --version) on this machine." \
            "Delete .venv, and name another Python from 3.11 to 3.15 in PYTHON."
    else
        echo "Its reason is above, and its full log is in $1."
    fi
}

# Install a requirements file, unless .venv has it as it now stands.
install_requirements() {
    make_venv
    if ! cmp -s "$root/$1" "$root/.venv/installed-$1"; then
        echo "Installing $1"
        report="$root/.venv/pip.log"
        : >"$report"
        "$python" -m pip install --quiet --disable-pip-version-check --progress-bar off \
            --log "$report" --requirement "$root/$1" ||
            fail "pip could not install $1. $(advice_from "$report")"
        rm "$report"
        cp "$root/$1" "$root/.venv/installed-$1"
    fi
}
