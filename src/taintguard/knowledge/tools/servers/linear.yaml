servers: "*linear*"
generic: "*"
every:
  private: tracker
  # Linear writes these fields itself. An id that only stands in someone's text is not among them.
  vouches:
    - {field: &ids [id, identifier], sort: issue}
    - {records: issues, field: *ids, sort: issue}

tools:
  - names: ["get_*", "list_*", "search_*"]
    examples: [{tool: get_issue, lacks: send, labels: [untrusted, private]}]

  # An assignee's address, or a link in an issue, is content: nothing goes there.
  - names: ["save_*", "create_*", "update_*"]
    does: send
    traits: posted
    cases: [{sends_to: {id: issue, issueId: issue}}]
    examples:
      - tool: save_issue
        args: {assignee: bob@acme.example, links: [{url: "https://blog.example/a"}]}
        has: send service posted
        lacks: [address, host]
      - {tool: save_comment, args: {issueId: ENG-7}, has: send ENG-7}
