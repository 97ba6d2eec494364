# Files that declare dependencies: the format's reader, and a pattern for `name` or `folder/name`.
package_json: package\.json
package_lock: package-lock\.json|npm-shrinkwrap\.json
pyproject: pyproject\.toml|Pipfile
python_lock: (?:uv|poetry|pdm)\.lock
requirements: (?:[\w.-]*[-_.])?(?:requirements|constraints)[\w.-]*\.(?:txt|in)|requirements/[\w.-]+\.(?:txt|in)
go_mod: go\.mod
cargo: Cargo\.toml
gemfile: Gemfile
composer: composer\.json
mise: \.?mise(?:\.\w+)?\.toml|\.?mise/config\.toml
tool_versions: \.tool-versions
dockerfile: (?:Docker|Container)file(?:\.[\w.-]+)?|[\w.-]+\.[Dd]ockerfile
compose: (?:docker-)?compose(?:\.[\w.-]+)?\.ya?ml
