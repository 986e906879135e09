#!/usr/bin/env bash
# Opens the real window under Xvfb, selects a pod, and saves the screen to the file given.
set -euo pipefail
out=$1
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT

mkfifo "$work/display"
Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp >"$work/display" &
read -r display <"$work/display"
export DISPLAY=:$display HOME=$work DBUS_SESSION_BUS_ADDRESS=disabled: NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory
schedlab=(build/bin/schedlab --data-dir "$work" --session demo)

pod="{apiVersion: v1, kind: Pod, metadata: {name: checkout}, spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 1500m, memory: 2Gi}}}]}}"
"${schedlab[@]}" run build/screenshot.yaml - <<<"$pod" >/dev/null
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
xdotool mousemove 700 20 key ctrl+k
sleep 2 # the palette's cursor blinks, so the screen never rests
xdotool type checkout
sleep 2
xdotool key Return mousemove 80 700
settle
convert "$work/screen.png" -strip "$out"
