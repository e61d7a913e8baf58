#!/usr/bin/env bash
# Builds every built-in scene for every board, a scene on each core, and prints a table row for each.
# A scene may need more memory than some boards have, but not all. Exactly the builds in short-of-logic.txt
# must lack logic cells. Any other failure counts, and so does a clock rate above that which icetime finds.
# A board that can send sound over HDMI does so.
# Usage: bitstreams.sh SPRITEGATE OUT [BOARD...]
set -euo pipefail

scripts=$(dirname "$0")
export spritegate=$1 out=$2 scripts
shift 2
export must_fit=$(($# == 0))
boards=("$@")
((${#boards[@]} > 0)) || mapfile -t boards < <("$spritegate" boards | cut -d' ' -f1)

figures() {
  local found=
  [[ ! -e $1/top.bin ]] || found=$("$scripts/icetime.sh" "$1")
  python3 -c 'import json, sys
report, found = json.load(sys.stdin), sys.argv[1]
print("{logic_cells} cells, {block_rams} RAMs, {fmax_mhz:.1f} MHz".format(**report), end="")
print(found and f", and {found} by icetime")
sys.exit(bool(found) and report["fmax_mhz"] > float(found))' "$found" <"$1/report.json"
}

build_scene() {
  local scene=$1 built=0 status=0 board folder result options shortage
  shift
  for board in "$@"; do
    folder=$out/$scene/$board
    mkdir -p "$folder"
    options=(--board "$board" --out "$folder")
    ! grep -qs '"tmds"' "$scripts/../boards/$board.toml" || options+=(--hdmi)
    shortage='the scene needs [0-9]+ (block RAMs|banks|bytes)'
    ! grep -qx "$scene $board" "$scripts/short-of-logic.txt" || shortage='logic cells, and there are'
    if "$spritegate" build "$scene" "${options[@]}" &>"$folder/build.log"; then
      result=$(figures "$folder") || { result="FAILED: $result" status=1; }
      [[ $shortage != logic* ]] || { result="FAILED: it fits, but is in short-of-logic.txt" status=1; }
      built=1
    elif grep -Eq "$shortage" "$folder/build.log"; then
      result="does not fit"
    else
      result="FAILED: see $folder/build.log"
      status=1
    fi
    echo "| $scene | $board | $result |"
  done
  if ((must_fit && !built)); then
    echo "error: $scene builds for no board" >&2
    status=1
  fi
  return $status
}

export -f figures build_scene
basename --suffix .toml "$scripts"/../scenes/*.toml |
  xargs --max-procs "$(nproc)" -I SCENE bash -euc 'build_scene "$@"' - SCENE "${boards[@]}"
