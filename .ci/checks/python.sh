#!/usr/bin/env bash
# The wheel, made from the build that is already here, works in a fresh environment.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
trap 'rm -rf "$work" python/fire_explain/_native' EXIT
.deps/build/bin/python -m venv "$work/environment"
pip=("$work/environment/bin/pip" --quiet --disable-pip-version-check)

FIRE_BUILD=build "${pip[@]}" wheel --no-deps --wheel-dir "$work" .
"${pip[@]}" install --no-compile "$work"/*.whl --requirement tests/python/requirements.txt
"$work/environment/bin/pytest" tests/python
