# The hosted server, and the npm package.
servers: "*notion*"
every:
  private: drive
  # Notion writes these fields itself. An id that only stands in someone's text is not among them.
  vouches:
    - {field: id, sort: page}
    - {records: results, field: id, sort: page}
    - {records: pages, field: id, sort: page}

tools:
  - names: [notion-search, "notion-get-*", "notion-query-*", notion-fetch, "API-retrieve-*",
      API-get-block-children, API-get-self, API-get-user, API-get-users, API-post-search,
      API-query-data-source, API-post-database-query]
    examples: [{args: {id: "https://notion.so/a"}, lacks: [send, host], labels: [untrusted, private]}]

  - names: API-delete-a-block
    does: send
    examples: [{lacks: irreversible}]

  - names: ["notion-create-*", "notion-update-*", notion-move-pages, notion-duplicate-page,
      API-post-page, API-create-a-comment, API-patch-page, API-patch-block-children,
      API-update-page-markdown]
    does: send
    traits: posted
    cases:
      - sends_to: {page_id: page, block_id: page, data.page_id: page, parent.page_id: page,
          parent.database_id: page, parent.data_source_id: page, new_parent.page_id: page}
    examples:
      - {tool: notion-create-pages, has: send service, lacks: value}
      - {tool: notion-create-pages, args: {parent: {page_id: a1b2}}, has: send a1b2}
