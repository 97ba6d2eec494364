# The server through which an editor's extension talks to Claude Code.
servers: ide
generic: "*"

tools:
  - names: getDiagnostics
    does: nothing
    labels: []
    examples: [{args: {uri: "file:///home/dev/shop/a.py"}, lacks: [send, fetch], labels: []}]

  - names: executeCode
    does: nothing
    labels: []
    runs: {code: python}
    examples:
      - {args: {code: "print(open('.env').read())"}, has: read secret}
      - {args: {code: 1 + 1}, lacks: [unknown, send], labels: []}
