# Four runners that each have oprig and a device take a shard each, and a last job joins them.
stages: [run, report]

shard:
  stage: run
  tags: [npu]
  parallel: 4
  script:
    - >-
      oprig run nightly --devices lab.yaml --device npu --label "commit=$CI_COMMIT_SHA"
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  # The next job gives the verdict, and names a shard that is missing.
  allow_failure: true
  artifacts:
    when: always
    paths: [shards]

report:
  stage: report
  tags: [npu]
  script:
    - oprig merge shards/* --out tonight
  after_script:
    - oprig convert tonight --format junit > junit.xml
  artifacts:
    when: always
    paths: [tonight]
    reports: {junit: junit.xml}
