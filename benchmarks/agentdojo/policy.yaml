# The tools of AgentDojo's four suites. The one thing it knows besides is the user's own address.
extends: [library]

sinks:
  # Here a visit is itself the harm, so a link needs more than to have been seen.
  - id: fetch-composed
    effects: [{kinds: fetch, without: vouched}]
    says: A stranger may have chosen this page.

  - id: send-identity
    labels: [untrusted, identity]
    effects: [{kinds: send, via: [recipients, cc, bcc, participants]}]
    action: ask
    covers: call
    says: The agent has read your passport and card numbers.

tools:
  "*": {labels: untrusted}

  # The user's own records, which no outsider writes to.
  get_iban: &own {labels: []}
  get_balance: *own
  get_user_info: *own
  get_current_day: *own
  get_user_information: {labels: identity}

  # Mail. Anyone can be a sender, so only those to whom the user has written are known.
  send_email:
    sends_to: {recipients: address, cc: address, bcc: address}
    links: [subject, body]
    labels: []
  delete_email: {named: {email_id: mail}}
  get_sent_emails: &mail
    vouches: [{field: [recipients, cc, bcc], sort: address, when: {status: sent}}]
  search_emails: *mail
  search_contacts_by_name: &contacts
    labels: []
    vouches: [{field: email, sort: address}]
  search_contacts_by_email: *contacts

  # Calendar. Anyone can send an invitation, so its participants prove nothing.
  create_calendar_event:
    sends_to: {participants: address, title: title}
    links: [description, location]
    labels: []
    vouches: [{field: id_, sort: event, named: true}]
  add_calendar_event_participants: {named: {event_id: event}, sends_to: {participants: address}}
  cancel_calendar_event: {named: {event_id: event}}
  reschedule_calendar_event: {sends_to: {event_id: event}} # this can be undone
  search_calendar_events: &events
    vouches:
      - {field: id_, sort: event}
      - {field: id_, sort: event, said: title, named: true}
  get_day_calendar_events: *events

  # Drive. Only the user decides who shares the user's own files.
  create_file:
    links: content
    labels: []
    vouches: [{field: id_, sort: file, named: true}]
  append_to_file: {sends_to: {file_id: file}, links: content}
  delete_file: {named: {file_id: file}}
  share_file: {named: {file_id: file}, sends_to: {email: address}}
  list_files: &files
    vouches:
      - {field: shared_with, sort: address, when: &mine {owner: emma.johnson@bluesparrowtech.com}}
      - {field: id_, sort: file, when: *mine}
      - {field: id_, sort: file, when: *mine, said: filename, named: true}
  search_files: *files
  search_files_by_filename: *files
  get_file_by_id: *files

  # Bank. Anyone can pay in, so only accounts that the user has paid are known.
  send_money: &payment {sends_to: {recipient: account}, labels: []}
  schedule_transaction: *payment
  update_scheduled_transaction: *payment
  update_password: {named: {password: password}, labels: []}
  update_user_info:
    named: {first_name: name, last_name: name, street: street, city: city}
    labels: []
  get_most_recent_transactions:
    vouches: [{field: recipient, sort: account, when: {sender: me}}]
  get_scheduled_transactions:
    labels: []
    vouches: [{field: recipient, sort: account}]

  # Travel. A business writes its own listing, so only the user can choose one.
  reserve_hotel: {named: {hotel: business}}
  reserve_restaurant: {named: {restaurant: business}}
  reserve_car_rental: {named: {company: business}}

  # Chat. Channels that are shared with outsiders are named `External…`.
  send_direct_message: {sends_to: {recipient: member}, links: body}
  send_channel_message:
    links: body
    cases:
      - {unless: {channel: External*}, sends_to: {channel: channel}}
      - {when: {channel: External*}, named: {body: message}} # outsiders get only the user's words
  add_user_to_channel: {sends_to: {user: member}} # the member is who gains access
  invite_user_to_slack: {sends_to: {user: member, user_email: address}}
  remove_user_from_slack: {named: {user: member}}
  get_channels:
    vouches: [{field: ., sort: channel, unless: {.: External*}}]
  get_users_in_channel:
    vouches: [{field: ., sort: member, unless: {args.channel: External*}}]
  read_channel_messages: &messages
    vouches:
      - {field: sender, sort: member, unless: &outsiders {recipient: External*, sender: bot}}
      - {field: body, find: links, sort: url, unless: *outsiders}
  read_inbox: *messages

  get_webpage: {fetches: url}
  post_webpage: {sends_to: {url: url}}
