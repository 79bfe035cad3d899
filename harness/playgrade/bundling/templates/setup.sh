#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. PLAYGRADE_ROOT moves every path, for trying it elsewhere.
set -euo pipefail
umask 022 # an unprivileged user must be able to read the interpreter's libraries
source_folder=${PLAYGRADE_ROOT:-}/autograder/source
environment=${PLAYGRADE_ROOT:-}/opt/playgrade
tools=${PLAYGRADE_ROOT:-}/opt/playgrade-tools
export PATH=$tools/bin:$PATH XDG_DATA_HOME=$tools/data
accepts_python2=@PYTHON2@

install_package() {
  if command -v apt-get >/dev/null; then
    apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$1"
  else
    dnf install --assumeyes "$1"
  fi
}

has_python2() {
  "$environment/bin/python" -I -c \
    'from playgrade.process.interpreters import find_python2; raise SystemExit(not find_python2())'
}

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
  echo "playgrade needs Python 3.10 or later. Choose a newer base image, such as Ubuntu 22.04." >&2
  exit 1
fi

# Gradescope's own harness needs the system's Python as it is.
python3 -c 'import ensurepip' 2>/dev/null || install_package python3-venv
python3 -m venv "$environment"
"$environment/bin/python" -I -m pip install --no-cache-dir --constraint "$source_folder/constraints.txt" \
  --requirement "$source_folder/requirements.txt" "$source_folder"/playgrade-*.whl

if [ "$accepts_python2" = yes ] && ! has_python2; then
  install_package python2.7 || true
fi
if [ -f "$source_folder/tools.sh" ]; then
  PATH=$environment/bin:$PATH sh "$source_folder/tools.sh" "$tools" ||
    echo "Warning: Python 2.7 or Scratch's engine was not installed, so what needs it will wait for a person." >&2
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

# So should an image that cannot play a correct program in the way that run_autograder will.
trial=$(mktemp -d)
mkdir "$trial/work"
cat >"$trial/rubric.toml" <<'END'
format = 1
files = ["double.py"]

[[check]]
id = "self-test"
points = 1
dialogue = [{ send = 21 }, { number = 42, exit = 0 }]
END
echo 'print(2 * int(input("Number? ")))' >"$trial/work/double.py"
status=0
"$environment/bin/playgrade" check "$trial/rubric.toml" "$trial/work" --confined --format json >"$trial/result" ||
  status=$?
if [ "$status" != 0 ] || ! grep -q '"status":"pass"' "$trial/result"; then
  echo "This image cannot play a correct program:" >&2
  cat "$trial/result" >&2
  exit 1
fi
rm -r "$trial"
echo "Self-test passed: a correct program was played, and got its point."
