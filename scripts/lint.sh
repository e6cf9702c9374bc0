#!/usr/bin/env bash
# Usage: lint.sh [--fix] [PATH...]
# Checks the layout of, and lints, every source file, or those under the paths. Run `make` first.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/environment.sh .ci/lint.yml .deps/lint
PATH=$PWD/.deps/lint/bin:$PATH

clang_format=(--dry-run --Werror)
ruff_format=(--check)
if [[ ${1-} == --fix ]]; then
    clang_format=(-i)
    ruff_format=()
    shift
fi
paths=("$@")

# Usage: each PATTERN COMMAND...
each() {
    local pattern=$1
    shift
    git ls-files --cached --others --exclude-standard -- "${paths[@]}" |
        { grep -E "$pattern" || true; } | xargs --no-run-if-empty "$@"
}

each '\.[ch]$' clang-format "${clang_format[@]}"
each '\.py$' ruff format --quiet "${ruff_format[@]}"
each '\.py$' ruff check --quiet
each '^(bench|examples|packaging|python|scripts)/.*\.py$' mypy --scripts-are-modules --explicit-package-bases
# PyTorch is not installed here, so its classes and decorators have no types.
each '^training/.*\.py$' mypy --allow-subclassing-any --allow-untyped-decorators
each '\.sh$|^\.ci/run$' shellcheck
each '\.c$' -P "$(nproc)" -n 1 clang-tidy --quiet -p "${BUILD:-build}" \
    --extra-arg=-resource-dir="$(clang -print-resource-dir)" \
    --extra-arg=-isystem"$PWD/.deps/build/include" \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
