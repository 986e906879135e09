#!/usr/bin/env bash
# Opens the real window under Xvfb, goes to the Overview, and saves the screen to the file given.
set -euo pipefail
out=$1
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT

mkfifo "$work/display"
Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp >"$work/display" &
read -r display <"$work/display"
export DISPLAY=:$display HOME=$work DBUS_SESSION_BUS_ADDRESS=disabled: NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory
schedlab=(build/bin/schedlab --data-dir "$work" --session demo)

"${schedlab[@]}" run build/screenshot.yaml build/screenshot-workloads.yaml >/dev/null
"${schedlab[@]}" &

# Waits until the status bar's dot is green and the screen has held still for a second.
settle() {
	local last=none now
	for _ in $(seq 60); do
		sleep 1
		import -silent -window root "png24:$work/screen.png"
		now=$(identify -format '%#' "$work/screen.png")
		[ "$now" = "$last" ] && [ "$(identify -format '%[hex:p{18,886}]' "$work/screen.png")" = 17703C ] && return
		last=$now
	done
	echo "The window did not come to rest." >&2
	return 1
}

settle
xdotool mousemove 80 88 click 1 mousemove 80 700
settle
sleep 5 # the audit and the search for fixes each add to the page
settle
convert "$work/screen.png" -strip "$out"
