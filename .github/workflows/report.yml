name: Weekly report
on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  report:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          command: report
          paths: notes
      - uses: actions/upload-artifact@v4
        with:
          name: notes-report
          path: reports
