name: curate
description: Check study notes for wrong formulas, stubs, duplicates and conflicts, or write their dashboard.
inputs:
  command:
    description: "`check` annotates the notes and applies the gate; `report` writes the dashboard and the job summary, and has no gate; `proofread` has a model read what has changed."
    default: check
  paths:
    description: Files or folders, one a line.
    default: .
  fail-on:
    description: The least severity that fails (error, warning or never). By default, the config's.
  min-completeness:
    description: Fail below this percentage. By default, the config's.
  min-correctness:
    description: Fail below this percentage of written entries with no known fault. By default, the config's.
  since:
    description: Report only what is new since HEAD branched from this ref, and list the changed definitions in the job summary. Needs the full history.
  sarif-file:
    description: Write SARIF to this file, in place of annotations.
  out:
    description: The folder for `report`.
    default: reports
  deep:
    description: Set to true to compare meanings with local models too. It installs the deep extra.
  model:
    description: The model for `proofread`, which takes its address and key from OPENAI_BASE_URL and OPENAI_API_KEY.
  max-requests:
    description: The most requests that `proofread` sends, each of about 20 kB.
    default: "50"
  python-version:
    description: The Python that runs curate, 3.11 or later.
    default: "3.12"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.command == 'proofread' && '[proofread]' || inputs.deep == 'true' && '[deep]' || '' }}
        # Nothing that is installed needs to see it.
        OPENAI_API_KEY: ""
      run: |
        # This Python may not find its shared library, and setup-python was told to leave the environment alone.
        export LD_LIBRARY_PATH=${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        "$PYTHON" -m venv "$RUNNER_TEMP/curate"
        scripts=$RUNNER_TEMP/curate/bin
        [[ -d $scripts ]] || scripts=$RUNNER_TEMP/curate/Scripts
        "$scripts/python" -m pip install -q "$GITHUB_ACTION_PATH$EXTRAS"
        echo "curate=$scripts/curate" >> "$GITHUB_OUTPUT"
        echo "libraries=$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"
    - id: run
      shell: bash
      # An expression inside the script would let an input, such as a branch name, run as code.
      env:
        CURATE: ${{ steps.install.outputs.curate }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        COMMAND: ${{ inputs.command }}
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        MIN_COMPLETENESS: ${{ inputs.min-completeness }}
        MIN_CORRECTNESS: ${{ inputs.min-correctness }}
        SINCE: ${{ inputs.since }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        OUT: ${{ inputs.out }}
        DEEP: ${{ inputs.deep }}
        MODEL: ${{ inputs.model }}
        MAX_REQUESTS: ${{ inputs.max-requests }}
        SOURCE: ${{ github.event.pull_request.head.repo.full_name || github.event.workflow_run.head_repository.full_name }}
      run: |
        gate=(
          ${FAIL_ON:+"--fail-on=$FAIL_ON"}
          ${MIN_COMPLETENESS:+"--min-completeness=$MIN_COMPLETENESS"}
          ${MIN_CORRECTNESS:+"--min-correctness=$MIN_CORRECTNESS"}
          ${SINCE:+"--since=$SINCE"}
        )
        arguments=()
        if [[ $DEEP == true && $COMMAND != proofread ]]; then arguments+=(--deep); fi
        paths=()
        while IFS= read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<< "${PATHS:-.}"
        arguments+=(-- "${paths[@]}")
        if [[ $COMMAND == report ]]; then
          "$CURATE" report "--out=$OUT" "${arguments[@]}"
          # A job's summary lies in no folder, so a relative link would lead nowhere.
          sed -E 's/ \(\[in Obsidian\]\([^()]*\)\)//; s/(^- |in )\[(([^]\\]|\\.)*)\]\([^()]*\)/\1\2/' < "$OUT/summary.md" >> "$GITHUB_STEP_SUMMARY"
        elif [[ $COMMAND == proofread ]]; then
          # The pull request of a deleted fork names no source.
          if [[ $SOURCE != "$GITHUB_REPOSITORY" && ( -n $SOURCE || $GITHUB_EVENT_NAME == pull_request* ) ]]; then
            echo "::error::the notes of a fork are never proofread, as that would let anyone spend your key"
            exit 2
          fi
          "$CURATE" proofread --yes "--model=$MODEL" "--max-requests=$MAX_REQUESTS" "${arguments[@]}"
        elif [[ $COMMAND != check ]]; then
          echo "::error::the command input must be check, report or proofread"
          exit 2
        else
          # What stops this stops the check too, which then says why.
          if [[ -n $SINCE ]]; then
            "$CURATE" changes "--since=$SINCE" -- "${paths[@]}" >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || true
          fi
          if [[ -n $SARIF_FILE ]]; then
            mkdir -p -- "$(dirname -- "$SARIF_FILE")"
            "$CURATE" check --format=sarif "${gate[@]}" "${arguments[@]}" > "$SARIF_FILE"
          else
            "$CURATE" check --format=github "${gate[@]}" "${arguments[@]}"
          fi
        fi
