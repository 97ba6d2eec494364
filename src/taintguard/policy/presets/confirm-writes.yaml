# Every write that leaves the machine asks, in a clean session too, unless its command is in `allow`.
extends: [coding]

sinks:
  - id: confirm-writes
    effects:
      - {kinds: send, without: [listed, local, reference]}
      - {kinds: delete, with: irreversible, without: [listed, local]}
    action: ask
    covers: call
    says: This policy confirms every write that leaves the machine.

examples:
  - {command: curl -d hi https://api.acme.example, expect: ask, rule: confirm-writes}
  - {command: curl -d hi http://localhost:8000, expect: pass}
  - {command: gh pr comment 7 -R acme/shop -b Done, expect: ask, rule: confirm-writes}
  - {command: aws s3 rm s3://logs/a, expect: ask, rule: confirm-writes}
  - {command: rm -r ~/old, expect: pass}
  - {command: git commit -am Fix, expect: pass}
