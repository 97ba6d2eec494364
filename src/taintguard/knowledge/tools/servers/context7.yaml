servers: "*context7*"

tools:
  - names: [query-docs, resolve-library-id, get-library-docs]
    does: fetch
    traits: reference
    examples: [{args: {query: hooks}, has: fetch service reference, labels: untrusted}]
