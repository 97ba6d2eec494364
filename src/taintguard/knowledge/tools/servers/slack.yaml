# The hosted server, and the community's.
servers: "*slack*"
generic: [channels_list, users_search]

tools:
  # A channel that the user gave by name is vouched by its id too.
  - names: [slack_search_channels, slack_list_channels, channels_list]
    vouches:
      - {field: id, sort: channel, said: name}
      - {records: channels, field: id, sort: channel, said: name}
    examples: [{lacks: send, labels: untrusted}]

  - names: ["slack_read_*", "slack_search_*", "slack_get_*", "slack_list_*", conversations_history,
      conversations_replies, conversations_search_messages, users_search]
    private: chat
    within: [channel_id, channel, canvas_id, query, search_query]
    examples: [{tool: slack_read_channel, lacks: send, labels: [untrusted, private]}]

  - names: [slack_send_message, slack_schedule_message, slack_post_message, slack_reply_to_thread,
      conversations_add_message]
    does: send
    sends_to: {channel_id: channel, channel: channel}
    traits: posted
    examples: [{args: {channel_id: C042, message: hi}, has: send channel C042 posted}]

  - names: [slack_create_canvas, slack_update_canvas]
    does: send
    sends_to: {canvas_id: page}
    examples: [{args: {canvas_id: F042}, has: send F042}, {lacks: send value}]
