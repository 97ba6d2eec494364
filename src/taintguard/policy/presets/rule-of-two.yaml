# Labels alone. A session that holds both a stranger's text and something worth stealing may not
# also act on the world unasked, whoever chose the target.
extends: [coding]

sinks:
  - id: rule-of-two
    labels: untrusted
    any_label: [private, secret]
    effects:
      - {kinds: [send, write, delete, install, unknown], without: watched}
      - {kinds: fetch, targets: "*.*", without: [link, local]}  # a host, not a connected service
      - {kinds: run, with: unfamiliar}
      - {with: changed}
      - {with: delegated}
      - {with: irreversible}
      - {with: release}
      - {with: persistent}
    action: ask
    covers: call
    says: This session holds both a stranger's text and private data.

examples:
  - {command: echo done > notes.txt, labels: untrusted, expect: pass}
  - {command: echo done > notes.txt, labels: [untrusted, private], expect: ask, rule: rule-of-two}
  - {command: cat notes.txt, labels: [untrusted, private], expect: pass}
