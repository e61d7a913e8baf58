#!/usr/bin/env bash
# Builds every built-in scene for every board, a scene on each core, and prints a table row for each.
# A scene may need more block RAM than some boards have, but not all. Any other failure counts.
# Usage: bitstreams.sh SPRITEGATE OUT [BOARD...]
set -euo pipefail

export spritegate=$1 out=$2
shift 2
export must_fit=$(($# == 0))
boards=("$@")
((${#boards[@]} > 0)) || mapfile -t boards < <("$spritegate" boards | cut -d' ' -f1)

figures() {
  python3 -c 'import json, sys
print("{logic_cells} cells, {block_rams} RAMs, {fmax_mhz:.1f} MHz".format(**json.load(sys.stdin)))'
}

build_scene() {
  local scene=$1 built=0 status=0 board folder result
  shift
  for board in "$@"; do
    folder=$out/$scene/$board
    mkdir -p "$folder"
    if "$spritegate" build "$scene" --board "$board" --out "$folder" &>"$folder/build.log"; then
      result=$(figures <"$folder/report.json")
      built=1
    elif grep -Eq 'the scene needs [0-9]+ (block RAMs|banks)' "$folder/build.log"; then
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
basename --suffix .toml "$(dirname "$0")"/../scenes/*.toml |
  xargs --max-procs "$(nproc)" -I SCENE bash -euc 'build_scene "$@"' - SCENE "${boards[@]}"
