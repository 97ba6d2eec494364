# What Python's and JavaScript's libraries share. The fields are those of `Entry` in
# analysis/code/library.py, and each `does` is in that folder's `ACTIONS`.

# The keywords, and fields of an options object, that fill each role.
keywords:
  path: file filename name src source Filename root_dir extract_dir path_or_fileobj
  to: dst dest
  mode: mode flag flags
  url: url uri fullurl address database dsn
  base: base base_url baseURL prefixUrl host hostname
  method: method
  query: query params searchParams qs path
  content: content data json files body form fields
  credentials: credentials headers auth cookies
  command: args cmd command
  stdin: stdin input
  stdout: stdout capture_output stdio
  folder: cwd
  env: env
  shell: shell
  ignored: timeout verify encoding text check signal stderr errors newline allow_redirects

entries:
  - {names: "*", does: derive}
  - {names: <unknown> <unknown>.*, does: unknown}
  - {names: <foreign> <foreign>.*, does: foreign}
  - {names: <print> <stdout>.*, does: print}
  - {names: <global>, does: global}

  # Containers
  - {names: "*.append *.push", does: keep, takes: (container), given: {in_order: "yes"}}
  - names: "*.extend *.add *.update *.insert *.unshift *.splice *.put *.appendleft <buffer>.*"
    does: keep
    takes: (container)
  - {names: "*.get *.pop *.getItem *.at", does: get, takes: (container) key}
  - {names: "*.set *.setdefault *.setAttribute", does: set, takes: (container) key value}
  - names: "*.read *.encode *.decode *.toString *.valueOf *.copy <environment>.copy *.__enter__"
    does: same
    takes: (value)
  - names: >-
      *.startswith *.endswith *.startsWith *.endsWith *.includes *.has *.isdigit *.test *.close
      <environment>.keys <environment>.hasOwnProperty <writer>.close <writer>.flush <writer>.on
      <writer>.seek <writer>.truncate
    does: clean
  - {names: <environment>.get <environment>.pop, does: variable, takes: key}
  - {names: <environment>.setdefault, does: set, takes: (container) key value}

  # Text
  - {names: "*.join", does: text, takes: (text), given: {rule: join}}
  - {names: "*.split", does: text, takes: (text), given: {rule: split}}
  - {names: "*.replace *.replaceAll", does: text, takes: (text), given: {rule: replace}}
  - {names: "*.lower *.casefold *.toLowerCase", does: text, takes: (text), given: {rule: lower}}
  - {names: "*.upper *.toUpperCase", does: text, takes: (text), given: {rule: upper}}
  - {names: "*.strip *.trim", does: text, takes: (text), given: {rule: strip}}
  - {names: "*.lstrip *.trimStart", does: text, takes: (text), given: {rule: lstrip}}
  - {names: "*.rstrip *.trimEnd", does: text, takes: (text), given: {rule: rstrip}}
  - {names: "*.concat *.__add__", does: text, takes: (text), given: {rule: concat}}
  - names: >-
      *.slice *.reverse *.toReversed *.substring *.substr *.charAt *.translate *.swapcase
      *.removeprefix *.removesuffix *.partition *.rpartition *.rsplit *.padStart *.padEnd
    does: scramble
    takes: (value)

  # Streams
  - {names: <writer>.*, does: write, takes: (path) content, given: {mode: a}}
  - {names: <connection>.*, does: transmit}
  - names: >-
      <connection>.on <connection>.once <connection>.recv <connection>.close <connection>.settimeout
      <connection>.setsockopt <connection>.setTimeout <connection>.bind <connection>.listen
    does: transmit
    given: {only_receives: "yes"}
  - {names: <connection>.connect <connection>.connect_ex, does: connect, takes: url}
  - {names: <connection>.sendto, does: request, takes: content url, given: {method: post}}
  - {names: <process>.*, does: feed}
  - names: <process>.communicate <process>.write <process>.stdin.write <process>.stdin.end
    does: feed
    takes: content

  # Data that is kept elsewhere, through any library
  - names: "*.execute *.query *.exec_driver_sql *.raw *.$executeRawUnsafe"
    does: statement
    takes: code
  - names: >-
      *.flushall *.flushdb *.flushAll *.drop_all *.drop_database *.dropDatabase *.drop_collection
      *.delete_many *.deleteMany *.delete_bucket *.delete_objects *.delete_table *.delete_db_instance
      *.delete_stack *.terminate_instances
    does: destroy

  # HTTP clients
  - {names: <client>.get <client>.head <client>.options, does: request, takes: url options, given: {method: get}}
  - names: <client>.post <client>.put <client>.patch <client>.delete
    does: request
    takes: url content options
    given: {method: post}
  - {names: <client>.request <client>.stream, does: request, takes: method url, given: {method: get}}
