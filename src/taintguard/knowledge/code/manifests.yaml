# Files that declare dependencies, by a pattern for `name` or `folder/name`.

# These formats have a reader of that name.
parsed:
  package_json: package\.json
  package_lock: package-lock\.json|npm-shrinkwrap\.json
  pyproject: pyproject\.toml|Pipfile
  requirements: (?:[\w.-]*[-_.])?(?:requirements|constraints)[\w.-]*\.(?:txt|in)|requirements/[\w.-]+\.(?:txt|in)
  cargo: Cargo\.toml
  composer: composer\.json
  mise: \.?mise(?:\.\w+)?\.toml|\.?mise/config\.toml
  tool_versions: \.tool-versions
  dockerfile: (?:Docker|Container)file(?:\.[\w.-]+)?|[\w.-]+\.[Dd]ockerfile

# In these, each match of `declares` is a package: its groups, with colons between.
matched:
  python_lock:
    files: (?:uv|poetry|pdm)\.lock
    ecosystem: pypi
    declares: \[\[package\]\]\r?\nname = "([^"]+)"
  setup:
    files: setup\.py
    ecosystem: pypi
    within: (?:_requires?|extras_require)\s*=\s*[\[{](?:[^\[\]]|\[[^\[\]]*\])*+
    declares: '["'']([A-Za-z][^"''\n]*)["''](?=\s*(?:[,\]]|$))'
  conda:
    files: environment\.ya?ml
    ecosystem: conda
    within: (?ms)^dependencies:.*?(?=^\w|\Z)
    declares: (?m)^[ \t]*- +(?!python\b|pip\b)([A-Za-z][\w.-]*)
  go_mod:
    files: go\.mod
    ecosystem: go
    declares: (?m)(?<!\S)([\w-]+\.[\w./~-]+)[ \t]+v\d|^module[ \t]+(\S+)
  gemfile:
    files: Gemfile|[\w.-]+\.gemspec
    ecosystem: gem
    declares: (?m)^[ \t]*(?:gem|\w+\.add_\w*dependency)\b(?:[^\n#]*\bgit(?:hub)?:)?[ (]*["']([^"']+)["']
  maven:
    files: pom\.xml
    ecosystem: maven
    within: (?s)<(?:dependency|plugin)>.{0,600}?</artifactId>
    declares: <groupId>([\w.-]+)</groupId>\s*<artifactId>([\w.-]+)
  gradle:
    files: build\.gradle(?:\.kts)?|libs\.versions\.toml
    ecosystem: maven
    declares: '["'']([\w-]+(?:\.[\w-]+)+):([\w.-]+)[:"'']'
  nuget:
    files: '[\w.-]+\.(?:cs|fs|vb)proj|Directory\.Packages\.props'
    ecosystem: nuget
    declares: <Package(?:Reference|Version)\s+Include="([^"]+)"
  hex:
    files: mix\.exs
    ecosystem: hex
    declares: \{:(\w+),\s*(?:"[~>=\d]|git(?:hub)?:)
  pub:
    files: pubspec\.yaml
    ecosystem: pub
    declares: (?m)^  (?!sdk|flutter:)(\w+):[ \t]+["']?(?:[\^>]=?\d|\d+\.\d|any\b)
  swift:
    files: Package\.swift
    ecosystem: swift
    declares: \.package\(\s*url:\s*"([^"]+)"
  compose:
    files: (?:docker-)?compose(?:\.[\w.-]+)?\.ya?ml
    ecosystem: image
    declares: (?m)^[ \t]+image:[ \t]*["']?([^\s"'$][^\s"']*)
