# Checks each push against the public cases. Written by `gradewright export gitlab`.
.gradewright:
  image: ubuntu:24.04
  timeout: 20 minutes
  cache:
    key: gradewright-tools
    paths: [.gitlab/gradewright/tools]
    when: always
  script:
    - bash .gitlab/gradewright/setup.sh .
    # Once for the log, and once for the test report and the job's result.
    - bash .gitlab/gradewright/check.sh . --only="$EXERCISE" || true
    - bash .gitlab/gradewright/check.sh . --only="$EXERCISE" --format junit > .gitlab/gradewright/junit.xml
  artifacts:
    when: always
    reports:
      junit: .gitlab/gradewright/junit.xml
# for each exercise

{{id}}:
  extends: .gradewright
  variables:
    EXERCISE: "{{name}}"
