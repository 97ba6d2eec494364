# Supabase, and the PostgreSQL servers. Rows hold what a product's users wrote.
servers: ["*supabase*", "*postgres*", pg]
generic: [query, "list_*", "get_*", "search_docs", merge_branch, "*_branch", pause_project]

tools:
  - names: [execute_sql, query, apply_migration, explain_query]
    runs: {sql: sql, query: sql}
    private: database
    examples:
      - {args: {query: select * from users}, lacks: [send, delete], labels: [untrusted, private]}
      - {args: {sql: drop table users}, has: irreversible}

  - names: search_docs
    examples: [{labels: untrusted}]

  - names: ["list_*", "get_*", query_logs, generate_typescript_types]
    private: database
    examples: [{tool: list_tables, lacks: send, labels: [untrusted, private]}]

  - names: [deploy_edge_function, create_edge_function_secret, merge_branch, pause_project]
    does: send
    traits: release
    examples: [{has: release}]
