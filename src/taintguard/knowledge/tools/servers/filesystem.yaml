# What this server returns is as trusted as the file that it came from.
servers: ["*filesystem", file-system, file_system, fs]
generic: "*"
arguments: path
every: {does: nothing, labels: []}

tools:
  - names: [read_file, read_text_file, read_media_file, read_multiple_files]
    reads: [path, paths]
    examples:
      - {args: {path: .env}, has: read secret, labels: secret}
      - {args: {paths: [README.md]}, lacks: [send, fetch], labels: []}

  - names: [search_files, "list_directory*", directory_tree, get_file_info, create_directory,
      list_allowed_directories]
    examples: [{args: {path: .}, lacks: [send, fetch], labels: []}]

  - names: write_file
    writes: {path: content}
    examples: [{args: {path: ~/.bashrc, content: x}, has: write persistent, lacks: send}]

  - names: edit_file
    edits: {path: path, each: edits, old: oldText, new: newText}
    examples: [{args: {path: ~/.bashrc, edits: [{oldText: a, newText: b}]}, has: write persistent}]

  - names: move_file
    moves: {source: destination}
    examples: [{args: {source: .env, destination: notes.txt}, has: write secret}]
