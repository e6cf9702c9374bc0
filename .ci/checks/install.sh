#!/usr/bin/env bash
# An installation works after it is moved, and loads nothing from the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
make --no-print-directory install PREFIX="$work/first" >/dev/null
mv "$work/first" "$work/moved"

ldd "$work/moved/bin/fire" "$work/moved/lib/libfire.so" >"$work/loaded"
if grep -E '=> ' "$work/loaded" | grep -Ev "=> ($work/moved/|/lib|/usr/lib)"; then
    echo "the installation needs the libraries above, which are not part of it" >&2
    exit 1
fi

# With an empty cache it must download the encoder, by the system's certificates.
unset SSL_CERT_FILE SSL_CERT_DIR
XDG_CACHE_HOME=$work/cache PATH=$PWD/.deps/build/bin:$PATH packaging/try-installed.sh "$work/moved"
