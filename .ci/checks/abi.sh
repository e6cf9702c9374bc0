#!/usr/bin/env bash
# The library still offers all that each release did. packaging/abi has what `abi.sh FILE` wrote at each.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! command -v abidiff >/dev/null; then
    sudo=$([[ $EUID == 0 ]] || echo sudo)
    $sudo apt-get update -qq && $sudo apt-get install -y -qq abigail-tools
fi

built=${1-$(mktemp)}
[[ $# -gt 0 ]] || trap 'rm -f "$built"' EXIT
abidw --headers-dir include --drop-private-types --exported-interfaces-only --no-corpus-path \
    --no-comp-dir-path --no-elf-needed --no-show-locs --short-locs --no-architecture \
    --out-file "$built" "${LIBRARY:-build/libfire.so}"
grep -q "<function-decl name='fire_add'" "$built" # With no debugging data, it would compare nothing.

for release in packaging/abi/*.xml; do
    abidiff --no-added-syms "$release" "$built"
done
