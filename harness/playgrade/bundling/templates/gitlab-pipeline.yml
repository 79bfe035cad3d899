include:
  - local: ".playgrade/*.gitlab-ci.yml"
