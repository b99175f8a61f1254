#!/bin/sh
# Run the cache's tests with the oldest and the newest numba that pyproject.toml allows, since it uses numba's internals.
set -eu
cd "$(dirname "$0")/.."
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
python=${PYTHON:-python3}
allowed=$(sed -n 's/^ *"\(numba>=[^;"]*\).*/\1/p' pyproject.toml | head -n 1)
oldest=$(echo "$allowed" | sed 's/>=/==/; s/,.*//')
"$python" -m venv "$folder"
for numba in "$oldest" "$allowed"; do
    "$folder/bin/python" -m pip install --quiet --disable-pip-version-check --upgrade "$numba" pytest
    "$folder/bin/python" -c 'import numba; print("numba", numba.__version__)'
    "$folder/bin/python" -m pytest --quiet --noconftest -p no:cacheprovider tests/engine/kernel/test_compiling.py
done
