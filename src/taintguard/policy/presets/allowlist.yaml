# A shell call is denied unless every command in it is in `allow` or guardrail-allowlist.json.
# Being listed lifts no sink of `coding`.
extends: [coding]

sinks:
  - id: allowlist
    tools: [Bash, Monitor]
    effects: [{without: [listed, shown]}]
    action: deny
    says: Only commands on the allow-list may run here.

examples:
  - {command: git status, expect: deny, rule: allowlist}
  - {tool: Read, args: {file_path: README.md}, expect: pass}
