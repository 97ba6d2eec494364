# Anyone who can make the product fail can write into its error reports.
servers: "*sentry*"
generic: [get_issue_details, search_events, search_issues, get_event_attachment, whoami,
  update_issue, add_issue_note, create_project, execute_tool]
every: {private: tracker}

tools:
  - names: [get_issue_details, get_sentry_resource, search_events, search_issues,
      get_event_attachment, analyze_issue_with_seer, find_dsns, whoami]
    examples:
      - {args: {url: "https://acme.sentry.io/issues/1"}, lacks: host, labels: [untrusted, private]}

  - names: [update_issue, add_issue_note, create_project, create_dsn]
    does: send
    examples: [{has: send service}]

  - names: execute_tool
    dispatches: {tool: name, args: arguments}
    examples:
      - {args: {name: delete_project}, has: irreversible}
      - {args: {name: whoami}, lacks: send}

  - names: use_sentry
    does: send
    traits: delegated
    examples: [{args: {request: Resolve them all}, has: delegated}]
