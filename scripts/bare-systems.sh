# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=sh
# For the scripts that take RELEASE FOLDER [MIRROR], and have set $source. It makes $bare, a minimal Debian with the
# ordinary user `user`, unless FOLDER has that already.

[ "$(id -u)" = 0 ] || { echo "Making a bare system needs root: run this with sudo." >&2; exit 1; }
release=$1
mkdir -p "$2"
folder=$(cd "$2" && pwd)
bare=$folder/$release

# inside SYSTEM USER COMMAND [OPTION OF UNSHARE]. Its mounts and processes are private, and end with it.
# It is no plain chroot, since that would deny Chromium the namespaces of its sandbox.
inside() {
    echo "== $2 in ${1##*/}: $3"
    # shellcheck disable=SC2016,SC2086
    unshare --mount --pid --fork --kill-child ${4:-} sh -euc '
        [ -z "$4" ] || ip link set lo up
        mount --bind "$1" "$1"
        cd "$1"
        mount -t proc proc proc
        mount --rbind /dev dev
        mount --rbind /sys sys
        pivot_root . mnt
        umount --lazy /mnt
        env -i /usr/sbin/runuser -l "$2" -c "set -e; $3" </dev/null
        exit # Until here this shell is the init that reaps detached processes.
    ' init "$1" "$2" "$3" "${4:-}"
}

if [ ! -d "$bare" ]; then
    "$source/scripts/setup" debootstrap iproute2
    # shellcheck disable=SC2016
    mirror=${3:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
    [ -n "$mirror" ] || { echo "apt knows no mirror of Debian here: run apt-get update, or name one." >&2; exit 1; }
    rm -rf "$bare.new"
    debootstrap --variant=minbase --include=sudo "$release" "$bare.new" "$mirror"
    # Or else installing openssh-server would start it, on this machine's network.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$bare.new/usr/sbin/policy-rc.d"
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$bare.new/etc/sudoers.d/user"
    echo "127.0.0.1 localhost $(uname -n)" >"$bare.new/etc/hosts"
    inside "$bare.new" root 'apt-get clean; useradd --create-home --password "*" user'
    mv "$bare.new" "$bare"
fi
