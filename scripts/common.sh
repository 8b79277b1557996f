# shellcheck shell=sh
# What the scripts share. They source it from the top of the checkout.

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# packages JOB...: what scripts/packages lists for those jobs, one a line.
packages() {
    for job; do
        awk -v job="$job" '$1 == job { for (i = 2; i <= NF; i++) print $i }' scripts/packages
    done | sort -u
}

# install_packages JOB...: installs the missing ones on Debian, and only names them elsewhere.
install_packages() {
    if [ ! -e /etc/debian_version ]; then
        echo "This needs your system's equivalents of these Debian packages: $(packages "$@" | xargs)" >&2
        return
    fi
    # shellcheck disable=SC2016 # dpkg-query expands these
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
    missing=$(packages "$@" | grep -vxF "$installed" | xargs)
    [ -n "$missing" ] || return 0

    echo "Installing $missing" >&2
    as_root apt-get -qq update || echo "Going on with the package lists as they are." >&2
    # shellcheck disable=SC2086 # one word for each package
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 \
        install --no-install-recommends $missing >/dev/null || {
        echo "As root, run: apt-get install $missing" >&2
        exit 1
    }
}

# configure FOLDER OPTION...: sets a build folder up, or again, so that it finds what has been installed since.
configure() {
    again=
    [ ! -e "$1/build.ninja" ] || again=--reconfigure
    log=$(meson setup $again "$@" 2>&1) || {
        printf '%s\n' "$log" >&2
        exit 1
    }
}

# build FOLDER [TARGET...]: one job a core, with progress on a terminal and only diagnostics elsewhere.
build() {
    echo "Building in $1" >&2
    quiet=--quiet
    [ ! -t 1 ] || quiet=
    ninja $quiet -j "$(getconf _NPROCESSORS_ONLN)" -C "$@"
}

# The folder that scripts/demo, scripts/test and scripts/lint share.
DEV=build/dev

build_everything() {
    werror=false
    [ -z "${CI:-}" ] || werror=true
    configure "$DEV" -Dtests=enabled -Dexamples=enabled -Darena=enabled -Dimport=enabled -Dplay=enabled \
        -Dwerror=$werror
    build "$DEV"
}
