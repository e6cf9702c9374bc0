#!/usr/bin/env bash
# The page in Chromium, schemathesis against the OpenAPI document, and ThreadSanitizer under reads,
# writes and a refit. Without Chromium on PATH it installs Debian's, for which it must be root.
set -euo pipefail
cd "$(dirname "$0")/../.."

install_tools() {
    if ! command -v chromium-headless-shell && ! command -v chromium; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
            chromium-headless-shell fonts-dejavu-core
    fi >/dev/null
    scripts/environment.sh .ci/server-tools.yml .deps/server-tools
}

# Downloads leave the processors free for the compiler. The sanitized server has little to compute,
# so it is not worth optimizing.
install_tools &
make --no-print-directory | tail -n 20
make --no-print-directory BUILD=build-tsan \
    CMAKE_FLAGS="-DFIRE_SANITIZE=thread -DFIRE_TESTS=OFF -DCMAKE_BUILD_TYPE=Debug" | tail -n 20
wait $!

.deps/server-tools/bin/pytest tests/server/test_{page,storefront,document}.py &
status=0
TSAN_OPTIONS=halt_on_error=1 FIRE_SERVER=$PWD/build-tsan/fire \
    .deps/build/bin/pytest tests/server/test_changes.py tests/server/test_operations.py || status=$?
wait $!
exit "$status"
