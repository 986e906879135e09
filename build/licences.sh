#!/bin/sh
# Prints the licences of all that the desktop binary for GOOS contains. It fails if a dependency has none.
#
# usage: licences.sh GO_BUILD_TAGS
set -eu

dependencies() {
	echo "Go $(go env GOVERSION) $(go env GOROOT)"
	go list -deps -tags "$1" -f '{{with .Module}}{{if not .Main}}{{.Path}} {{(or .Replace .).Version}} {{.Dir}}{{end}}{{end}}' . | sort -u
	(cd frontend && npm query .prod) | node -e '
		for (const p of JSON.parse(require("fs").readFileSync(0))) if (p.location) console.log(p.name, p.version, p.realpath, "\t" + p.license)'
}

echo "Schedlab contains the software below, and SQLite, which is in the public domain."
list=$(dependencies "$1")
echo "$list" | while IFS='	' read -r entry declared; do
	name=${entry%% *} entry=${entry#* }
	version=${entry%% *} dir=${entry#* }
	printf '\n======== %s %s ========\n\n' "$name" "$version"
	texts=$(find "${dir% }" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) ! -name '*.go' -exec cat {} +)
	if [ -n "$texts" ]; then
		printf '%s\n' "$texts"
	elif [ -n "$declared" ] && [ "$declared" != undefined ]; then
		echo "Its package has no licence file, and declares the licence $declared."
	else
		echo "$name has no licence file." >&2
		exit 1
	fi
done
