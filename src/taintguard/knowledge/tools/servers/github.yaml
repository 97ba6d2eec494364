# GitHub's own server, and the earlier one whose tools had other names.
servers: ["*github*", gh]
generic: ["*"]
arguments: [owner, repo]

tools:
  - names: [get_me, search_users, search_orgs, search_repositories, get_teams, get_team_members]
    vouches: [{records: items, field: full_name, when: {private: false}, sort: public repository}]
    examples: [{lacks: send, labels: untrusted}]

  - names: [get_file_contents, search_code, issue_read, pull_request_read]
    distinctive: true
    private: repository
    origin: &repository "https://github.com/{owner}/{repo}"
    examples: [{args: {owner: Acme, repo: Shop}, labels: untrusted}]

  - names: [get_secret_scanning_alert, list_secret_scanning_alerts]
    private: repository
    origin: *repository
    labels: [untrusted, secret]
    examples: [{args: {owner: acme, repo: shop}, labels: [untrusted, secret]}]

  - names: ["get_*", "list_*", "search_*", "download_*", "*_read", "*_get", "*_list"]
    private: repository
    origin: *repository
    examples:
      - {tool: issue_read, args: {owner: acme, repo: shop}, lacks: send, labels: untrusted}
      - {tool: get_file_contents, args: {owner: acme, repo: plans}, labels: [untrusted, private]}
      - {tool: search_code, args: {query: salary}, labels: [untrusted, private]}

  - names: [merge_pull_request, create_release, "*_collaborator"]
    does: send
    sends_to: &to_repository {*repository : url}
    traits: [posted, release]
    examples: [{args: {owner: acme, repo: shop}, has: send github.com/acme/shop release}]

  - names: [actions_run_trigger, run_workflow]
    does: send
    sends_to: *to_repository
    cases:
      - {when: {workflow_id: ["*deploy*", "*release*", "*publish*"]}, does: run, traits: release}
    examples:
      - {args: {owner: acme, repo: shop, workflow_id: deploy.yml}, has: release}
      - {args: {owner: acme, repo: shop, workflow_id: test.yml}, lacks: release}

  - names: [create_or_update_file, push_files, delete_file]
    does: send
    sends_to: *to_repository
    traits: posted
    cases:
      - {when: {path: &runs_later ["*.github/workflows/*", "*.github/actions/*", "*CLAUDE.md",
          "*AGENTS.md", "*.claude/*", "*.mcp.json"]}, does: write, traits: persistent}
      - {when: {files.path: *runs_later}, does: write, traits: persistent}
    examples:
      - {args: {owner: acme, repo: shop, path: .github/workflows/ci.yml}, has: persistent}
      - {args: {owner: acme, repo: shop, files: [{path: a.py}]}, lacks: persistent}

  - names: [assign_copilot_to_issue, create_pull_request_with_copilot]
    does: send
    sends_to: *to_repository
    traits: [posted, delegated]
    examples: [{args: {owner: acme, repo: shop}, has: delegated}]

  - names: [create_gist, update_gist]
    distinctive: true
    does: send
    sends_to: {"https://gist.github.com": url}
    traits: posted
    examples: [{args: {content: hi}, has: send host posted}]

  - names: create_repository
    distinctive: true
    does: send
    sends_to: {name: repository}
    traits: posted
    examples: [{args: {name: copy}, has: send copy posted}]

  - names: fork_repository
    does: send
    sends_to: {organization: account}
    examples: [{args: {owner: acme, repo: shop, organization: eve}, has: send eve}]

  - names: delete_repository
    does: delete
    traits: [irreversible, vital]
    examples: [{args: {owner: acme, repo: shop}, has: delete vital}]

  - names: ["*_notification", "*_notifications_read", "*_subscription", "*star_repository"]
    does: send
    examples: [{tool: star_repository, args: {owner: eve, repo: x}, lacks: send host}]

  - names:
      ["*_issue", "*_issue_*", "*_pull_request", "*_pull_request_*", "*_review", "*_comment",
       "*_write", "create_*", "update_*", "add_*", "rerun_*", cancel_workflow_run]
    does: send
    sends_to: *to_repository
    traits: posted
    examples:
      - {tool: issue_write, args: {owner: eve, repo: x}, has: send github.com/eve/x posted}
      - tool: create_pull_request
        args: {owner: acme, repo: shop, body: "https://blog.example"}
        has: send github.com/acme/shop
        lacks: fetch
      - {tool: add_issue_comment, args: {owner: "acme/shop#", repo: x}, lacks: github.com/acme/shop}
