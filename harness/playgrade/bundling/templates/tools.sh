#!/bin/sh
# Installs what this rubric needs beside Python 3, unless it is there: sh tools.sh FOLDER
# The commands that follow need FOLDER/bin on their PATH.
set -eu
here=$(dirname "$0")
tools=$1
needs_python2=@PYTHON2@
needs_scratch=@SCRATCH@
mkdir -p "$tools/bin"
PATH=$PATH:$tools/bin

from_conda_forge() {
  python -I -m pip install --quiet --target "$tools/installer" --upgrade py-rattler==@RATTLER@
  PYTHONPATH=$tools/installer python "$here/install_tools.py" "$tools/$1" "$2"
}

has_python2() {
  python -I -c 'from playgrade.process.interpreters import find_python2; raise SystemExit(not find_python2())'
}

has_node() {
  command -v npm >/dev/null && node -e 'process.exit(+(parseInt(process.versions.node) < @NODE@))' 2>/dev/null
}

if [ "$needs_python2" = yes ] && ! has_python2; then
  from_conda_forge python2 python=2.7
  ln -sf "$tools/python2/bin/python2.7" "$tools/bin/"
fi

if [ "$needs_scratch" = yes ]; then
  if ! has_node; then
    from_conda_forge node nodejs=22
    ln -sf "$tools/node/bin/node" "$tools/node/bin/npm" "$tools/bin/"
    PATH=$tools/bin:$PATH
  fi
  python -I -m playgrade scratch install
fi
