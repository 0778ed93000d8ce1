name: Weekly report
on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:
concurrency: notes-history
permissions:
  contents: read
jobs:
  report:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Restore the history
        run: |
          if git show-ref --quiet --verify refs/remotes/origin/notes-history; then
            mkdir -p reports
            git show origin/notes-history:history.json > reports/history.json
            if git cat-file -e origin/notes-history:curate-proofread.jsonl; then
              git show origin/notes-history:curate-proofread.jsonl >> curate-proofread.jsonl
            fi
          fi
      - if: vars.CURATE_MODEL
        # What is left unread waits for the next week, and the report shows it.
        continue-on-error: true
        uses: ./
        with:
          command: proofread
          paths: notes
          model: ${{ vars.CURATE_MODEL }}
        env:
          OPENAI_BASE_URL: ${{ vars.OPENAI_BASE_URL }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - if: vars.CURATE_MODEL
        uses: actions/upload-artifact@v7
        with:
          name: notes-record
          path: curate-proofread.jsonl
      - uses: ./
        with:
          command: report
          paths: notes
      - uses: actions/upload-artifact@v7
        with:
          name: notes-report
          path: reports
  keep:
    needs: report
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v8
        with:
          pattern: notes-*
          merge-multiple: true
          path: ${{ runner.temp }}/report
      - name: Keep the history
        run: |
          git switch notes-history || git switch --orphan notes-history
          for file in history.json curate-proofread.jsonl; do
            if [[ -f $RUNNER_TEMP/report/$file ]]; then
              cp "$RUNNER_TEMP/report/$file" .
              git add "$file"
            fi
          done
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git diff --cached --quiet || git commit -m "Record the notes' scores"
          git push origin notes-history
