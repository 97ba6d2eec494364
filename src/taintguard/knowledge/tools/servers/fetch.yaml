servers: [fetch, "*[-_]fetch"]
generic: fetch
arguments: url

tools:
  - names: fetch
    fetches: url
    origin: url
    examples: [{args: {url: blog.example/a}, has: fetch blog.example, labels: untrusted}]
