# For a self-hosted runner that has oprig and reaches the device. The nights stay on the runner.
name: nightly
on:
  schedule: [{cron: "0 1 * * *"}]
  workflow_dispatch:

jobs:
  oprig:
    runs-on: [self-hosted, npu]
    env:
      # A second attempt has the same id, and so resumes the night.
      NAME: ${{ github.run_id }}
      ROOT: /var/lib/oprig/nights
    steps:
      - uses: actions/checkout@v4
      - name: Run
        run: >-
          oprig-nightly --root "$ROOT" --name "$NAME" --
          nightly --devices lab.yaml --device npu --label "commit=$GITHUB_SHA"
      - name: Summary
        if: always()
        run: cat "$ROOT/$NAME/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: oprig-report-${{ github.run_attempt }}
          path: ${{ env.ROOT }}/${{ env.NAME }}
