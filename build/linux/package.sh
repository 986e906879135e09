#!/bin/sh
# Writes the tarball and the .deb to build/bin.
#
# usage: package.sh STAGE VERSION
set -eu
stage=$1 version=$2
out=$PWD/build/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

name=schedlab-$version-linux-$(go env GOARCH)
tar -C "$stage" --owner=0 --group=0 --transform "s,^\.,$name," -czf "$out/$name.tar.gz" .
echo "Wrote build/bin/$name.tar.gz"

if ! command -v dpkg-shlibdeps >/dev/null; then
	echo "There is no .deb: only Debian and its relatives can tell which of their packages it needs." >&2
	exit 0
fi
DESTDIR=$work/root "$stage/install.sh" /usr
cd "$work"
install -d -m 755 debian root root/DEBIAN
touch debian/control
libraries=$(dpkg-shlibdeps -O root/usr/bin/schedlab 2>log) || { cat log >&2; exit 1; }
architecture=$(dpkg --print-architecture)
cat >root/DEBIAN/control <<END
Package: schedlab
Version: $version
Architecture: $architecture
Maintainer: The Schedlab project
Installed-Size: $(du -sk root/usr | cut -f1)
Depends: ${libraries#shlibs:Depends=}, shared-mime-info, hicolor-icon-theme
Recommends: desktop-file-utils
Section: devel
Priority: optional
Description: makes the Kubernetes scheduler visible
 Schedlab runs the real Kubernetes scheduler in a private sandbox, and shows why
 each pod landed where it did or stays Pending, what would fix it, and what a
 change would do.
END
(cd root && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group -Zgzip -z6 --build root "$out/schedlab_${version}_$architecture.deb" >/dev/null
echo "Wrote build/bin/schedlab_${version}_$architecture.deb"
