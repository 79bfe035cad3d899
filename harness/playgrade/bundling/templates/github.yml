name: playgrade @NAME@

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "@PYTHON@"
      - name: Install playgrade
        working-directory: .playgrade/@NAME@
        run: |
          python -m pip install --quiet --constraint constraints.txt --requirement requirements.txt playgrade-*.whl
          if [ -f tools.sh ]; then
            sh tools.sh "$RUNNER_TEMP/playgrade-tools"
            echo "$RUNNER_TEMP/playgrade-tools/bin" >>"$GITHUB_PATH"
          fi
      - name: Check
        run: playgrade check .playgrade/@NAME@/@NAME@.playgrade --format github
