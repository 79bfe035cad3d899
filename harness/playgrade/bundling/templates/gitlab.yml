playgrade-@NAME@:
  image: python:@PYTHON@
  timeout: 15 minutes
  inherit:
    default: [tags]
  script:
    - cd .playgrade/@NAME@
    - python -m pip install --quiet --constraint constraints.txt --requirement requirements.txt playgrade-*.whl
    - if [ -f tools.sh ]; then sh tools.sh "$HOME/playgrade-tools"; fi
    - export PATH="$HOME/playgrade-tools/bin:$PATH"
    - cd ../..
    - playgrade check .playgrade/@NAME@/@NAME@.playgrade --format junit > .playgrade/@NAME@/junit.xml
  artifacts:
    when: always
    reports:
      junit: .playgrade/@NAME@/junit.xml
