# The hosted server, and `mcp-atlassian`.
servers: ["*atlassian*", "*jira*", "*confluence*"]
generic: [search, fetch, executeRead, executeWrite, executeDestructive]
every:
  private: tracker
  # The service writes these fields itself. A key that only stands in someone's text is not among them.
  vouches:
    - {field: [id, key], sort: issue}
    - {field: id, sort: page}
    - {records: issues, field: [id, key], sort: issue}

tools:
  - names: ["get*Jira*", "search*Jira*", "get*Confluence*", "searchConfluence*", "jira_get_*",
      "jira_search*", "confluence_get_*", "confluence_search*", search, fetch, executeRead]
    examples: [{tool: getJiraIssue, lacks: send, labels: [untrusted, private]}]

  - names: executeDestructive
    does: delete
    traits: irreversible
    examples: [{has: delete irreversible}]

  - names: confluence_upload_attachment*
    does: send
    attaches: [file_path, file_paths]
    examples: [{tool: confluence_upload_attachment, args: {file_path: .env}, has: send secret}]

  # A service desk shows a public comment to the customer who wrote in.
  - names: [jira_add_comment, addCommentToJiraIssue]
    does: send
    traits: posted
    cases:
      - &place {sends_to: {issue_key: issue, issueIdOrKey: issue, page_id: page, pageId: page}}
      - {when: {public: true}, does: send, traits: [posted, exposed]}
    examples: [{args: {public: true}, has: send exposed}, {args: {issue_key: PAY-7}, has: send PAY-7}]

  - names: [createJiraIssue, editJiraIssue, transitionJiraIssue, "createConfluence*",
      updateConfluencePage, executeWrite, "jira_create_*", "jira_update_*", jira_transition_issue,
      confluence_create_page, confluence_update_page, confluence_add_comment]
    does: send
    traits: posted
    cases: [*place]
    attaches: attachments
    examples: [{args: {assignee: bob@acme.example}, has: send service, lacks: address}]
