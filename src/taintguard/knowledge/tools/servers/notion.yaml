# The hosted server, and the npm package. A page is in the user's own Notion, so it is no destination.
servers: "*notion*"
every: {private: drive}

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
    examples: [{tool: notion-create-pages, has: send service, lacks: value}]
