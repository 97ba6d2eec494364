# The words from which a tool that nothing describes is guessed at. A tool whose name has no verb
# of reading is taken to change something.
verbs:
  read:
    [get, list, read, search, find, fetch, query, describe, show, view, lookup, retrieve, browse,
     scrape, crawl, extract, download, check, count, inspect, analyze, analyse, resolve, explain,
     whoami, status, history, info, preview, validate, compare, diff, summarize, navigate, open,
     snapshot, screenshot, wait, think, load, select, ls, grep, glob, stat, ask, research, reader]
  change:
    [create, add, update, edit, write, set, put, patch, save, insert, append, replace, modify,
     change, move, rename, copy, upload, import, export, push, commit, close, reopen, cancel,
     archive, mark, assign, label, start, stop, restart, enable, disable, manage, sync, store]
  message:
    [send, post, reply, forward, share, invite, notify, comment, draft, call, dm, tweet, submit,
     schedule]
  pay: [pay, transfer, refund, charge, withdraw, wire]
  run: [run, exec, execute, eval, evaluate, invoke, spawn, launch, start, interact]
  destroy: [delete, remove, drop, destroy, purge, truncate, wipe, erase, terminate, reset, rm, trash]
  release:
    [publish, deploy, redeploy, release, merge, promote, rollback, grant, revoke, approve, apply,
     unpublish]
  persist: [install, remember]

# In the name of a tool that changes something, these say as much as a verb.
nouns:
  message: [message, messages, sms, mail, email, dm, invitation]
  pay: [payment, payout, transfer, refund, charge, transaction, money, funds, eth, btc, tokens]
  release: [collaborator, collaborators, permission, permissions, acl, deployment]
  persist: [memory, memories, cron, cronjob]

joiners: [and, or, then]

# With one of each in its name or its server's, a tool acts on the page that is open.
browsers: [browser, browserbase, selenium, webdriver, chrome, firefox, safari, stagehand]
gestures: [click, type, fill, keys, press, submit, upload, act, input]

# Removing one of these loses nothing.
trifles: [label, labels, reaction, reactions, breakpoint, watcher, assignee, star, cache, tab]

# Words, in the name of a server or its tool, that make what it returns private.
private:
  mail:
    [mail, mails, email, emails, gmail, inbox, mailbox, outlook, imap, fastmail, calendar, gcal,
     contacts]
  drive: [drive, gdrive, dropbox, onedrive, sharepoint, notion, confluence, obsidian, sheets]
  chat: [slack, discord, telegram, whatsapp, imessage, mattermost, zulip, sms]
  tracker:
    [crm, salesforce, hubspot, zendesk, intercom, jira, linear, asana, trello, clickup, stripe,
     customer, customers, ticket, tickets]
  database:
    [db, database, sql, postgres, postgresql, mysql, mariadb, sqlite, mongo, mongodb, redis,
     supabase, neon, snowflake, bigquery, clickhouse, airtable, dynamodb, firestore]

languages:
  python: [python, py, python3, ipython, jupyter, notebook]
  javascript: [javascript, js, node, typescript, ts]
  browser: [browser, puppeteer, playwright, chrome, firefox, page]
  shell: [shell, bash, sh, zsh, terminal]

sql_starts:
  [select, with, insert, update, delete, drop, create, alter, truncate, grant, revoke, copy, call,
   merge, begin, do, "--", "/*"]

# Words in the names of arguments.
arguments:
  recipient:
    [to, cc, bcc, recipient, recipients, attendees, participants, invitees, phone, payee, iban,
     destination, target, remote, user, username, handle]
  # Of a tool that moves money.
  payee: [account, address, wallet, beneficiary, customer, payment, charge]
  # Of any tool that changes something. Others read what is put in a channel.
  channel: [channel, room, chat, conversation, subreddit]
  container: [page, bucket]
  repository: [repo, repository, project]
  # With one of these an argument is the sender's, or only about the destination.
  detail: [from, sender, source, type, size, title, content, text, body, method, idx, index, language]
  endpoint: [url, uri, endpoint, webhook, callback, host, hostname]
  path: [path, paths, file, files, filename, filepath, attachment, attachments]
  command: [command, commands, cmd]
  operands: [args, arguments, argv]
  code: [code, script, source, expression, function]
  statement: [query, statement, statements, mutation]
  operation: [action, operation, op, method, verb]
