#!/usr/bin/env bash
# Installs the command in each way that users do, deletes the sources that it was built from, and
# uses it in an empty folder.
# Usage: test-install.sh [crate] [git] [without-z3]
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
cd "$checkout"
scratch=$(mktemp -d)
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# Each installation overwrites the checkout's own command, so that is put back at the end.
own_command=$target/debug/spritegate
[[ ! -e $own_command ]] || cp -p "$own_command" "$scratch/own_command"
clean_up() {
  rm -f "$own_command"
  [[ ! -e $scratch/own_command ]] || mv "$scratch/own_command" "$own_command"
  rm -rf "$scratch"
}
trap clean_up EXIT

# The dependencies are shared with the checkout's own build. Our crates are not optimised,
# and so compile quickly.
crates=()
for folder in crates/*; do
  [[ $folder == crates/studio ]] || crates+=("spritegate-${folder#crates/}")
done
install() {
  local crate unoptimised=()
  for crate in spritegate "${crates[@]}"; do
    unoptimised+=(--config "profile.dev.package.$crate.opt-level=0")
  done
  cargo install --quiet --locked --debug --force --root "$scratch/installed" \
    --target-dir "$target" --config profile.dev.incremental=false "${unoptimised[@]}" "$@"
}

# Installs from the archives that would be published. Patches stand in for the registry.
install_packaged() {
  local crate patches=()
  cargo package --quiet --locked --workspace --exclude bumper --exclude spritegate-studio \
    --allow-dirty --no-verify --exclude-lockfile \
    --target-dir "$scratch/packaged"
  for crate in spritegate "${crates[@]}"; do
    mkdir -p "$scratch/source/$crate"
    tar -xzf "$scratch/packaged/package/$crate"-[0-9]*.crate -C "$scratch/source/$crate" --strip-components=1
  done
  for crate in "${crates[@]}"; do
    patches+=(--config "patch.crates-io.$crate.path='$scratch/source/$crate'")
  done
  # The versions stay those of the checkout. This only drops what the other crates' tests need.
  cp Cargo.lock "$scratch/source/spritegate"
  cargo update --quiet --workspace --manifest-path "$scratch/source/spritegate/Cargo.toml" "${patches[@]}"
  install --path "$scratch/source/spritegate" "${patches[@]}" "$@"
}

commit_working_tree() {
  mkdir "$scratch/source"
  git ls-files -z --cached --others --exclude-standard |
    tar --null --files-from=- --ignore-failed-read -c | tar -x -C "$scratch/source"
  git -C "$scratch/source" init --quiet
  git -C "$scratch/source" add --all
  git -C "$scratch/source" -c user.name=test -c user.email=test@example.invalid \
    -c commit.gpgsign=false commit --quiet --message "The working tree"
}

spritegate() {
  "$scratch/installed/bin/spritegate" "$@"
}

fail() {
  echo "error: $*" >&2
  exit 1
}

use_all_but_prove() {
  spritegate sim bounce --frames 2 --png bounce.png
  spritegate sim bounce --frames 2 --engine verilator --png verilated.png
  cmp bounce.png verilated.png || fail "the engines draw different pictures"
  spritegate export hardest --board ulx3s-85f --out exported
  spritegate build bounce --board go-board --out built
  for file in bounce.png exported/top.{v,lpf} built/{top.bin,report.json}; do
    [[ -s $file ]] || fail "$file was not written"
  done
}

ways=("$@")
((${#ways[@]} > 0)) || ways=(crate git without-z3)
for way in "${ways[@]}"; do
  echo "Installing: $way"
  case $way in
    crate) install_packaged ;;
    git)
      commit_working_tree
      install --git "file://$scratch/source" spritegate
      ;;
    without-z3) install_packaged --no-default-features ;;
    *) fail "unknown way $way: use crate, git or without-z3" ;;
  esac
  rm -rf "$scratch/source"

  cd "$(mktemp -d -p "$scratch")"
  use_all_but_prove
  if [[ $way == without-z3 ]]; then
    [[ $(ldd "$scratch/installed/bin/spritegate") != *libz3* ]] || fail "it needs libz3"
    message=$(spritegate prove 2>&1) && fail "prove succeeded without z3"
    [[ $message == *z3* ]] || fail "prove does not say what it lacks: $message"
  else
    spritegate prove aabb.wrap aabb.textbook
  fi
  cd "$checkout"
done
