servers: "*linear*"
generic: "*"
every: {private: tracker}

tools:
  - names: ["get_*", "list_*", "search_*"]
    examples: [{tool: get_issue, lacks: send, labels: [untrusted, private]}]

  # An assignee's address, or a link in an issue, is content: nothing goes there.
  - names: ["save_*", "create_*", "update_*"]
    does: send
    examples:
      - tool: save_issue
        args: {assignee: bob@acme.example, links: [{url: "https://blog.example/a"}]}
        has: send service
        lacks: [address, host]
