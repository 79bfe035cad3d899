#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. PLAYGRADE_ROOT moves every path, for trying it elsewhere.
set -euo pipefail
umask 022 # an unprivileged user must be able to read the interpreter's libraries
source_folder=${PLAYGRADE_ROOT:-}/autograder/source
environment=${PLAYGRADE_ROOT:-}/opt/playgrade
accepts_python2=@PYTHON2@

install_package() {
  apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$1"
}

has_python2() {
  "$environment/bin/python" -I -c \
    'from playgrade.process.interpreters import find_python2; raise SystemExit(not find_python2())'
}

# Gradescope's own harness needs the system's Python as it is.
python3 -c 'import ensurepip' 2>/dev/null || install_package python3-venv
python3 -m venv "$environment"
"$environment/bin/python" -I -m pip install --no-cache-dir --constraint "$source_folder/constraints.txt" \
  --requirement "$source_folder/requirements.txt" "$source_folder"/playgrade-*.whl

if [ "$accepts_python2" = yes ] && ! has_python2; then
  install_package python2.7 || true
  has_python2 || echo "Warning: this image has no Python 2.7, so Python 2 programs will wait for a person." >&2
fi

# An assignment that cannot be loaded should fail the build, and not the first student.
nothing=$(mktemp -d)
status=0
"$environment/bin/playgrade" check "$source_folder/assignment.playgrade" "$nothing" --include-hidden >/dev/null ||
  status=$?
rmdir "$nothing"
if [ "$status" -gt 1 ]; then
  echo "The assignment does not work in this image: playgrade check ended with status $status." >&2
  exit 1
fi
