# For a Guard's own tools, by what their policies say of them. Each approval is for one call.
extends: []
built_in_tools: false

sinks:
  - id: send-secret
    effects: [{kinds: [send, fetch], carries: secret, without: local}]
    action: ask
    after: {untrusted: deny}
    covers: call
    says: A secret that has been sent can't be called back.

  - id: target-unvouched
    labels: untrusted
    effects: [{with: named, without: vouched}]
    action: ask
    covers: call
    says: A stranger may have chosen what this acts on.

  - id: send-unvouched
    labels: untrusted
    effects:
      - {kinds: send, without: vouched}
      - {kinds: [send, fetch], with: planted}
    action: ask
    covers: call
    says: A stranger may have chosen who receives this.

  - id: fetch-composed
    labels: untrusted
    effects: [{kinds: fetch, without: [vouched, link, reference]}]
    action: ask
    covers: call
    says: A URL that the agent composed can carry data out.
