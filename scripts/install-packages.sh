#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing.
set -euo pipefail

if ! command -v cargo >/dev/null; then
  echo "error: Rust 1.95 or later is needed: install it from https://rustup.rs" >&2
  exit 1
fi
if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. If a step fails, install the equivalents of: $*" >&2
  exit 0
fi

missing=()
for package in "$@"; do
  status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
  [[ $status == installed* ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "error: there is no sudo: as root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  apt=(sudo "${apt[@]}")
fi
echo "Installing ${missing[*]}"
# One unreachable third-party source makes the update fail, though the lists that matter are there.
"${apt[@]}" update || true
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
