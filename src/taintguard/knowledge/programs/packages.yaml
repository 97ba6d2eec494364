# Package managers. With no package named, they install what the project declares.

npm:
  does: project
  ecosystem: npm
  options:
    -C --prefix --dir --cwd: cwd
    -w --workspace -F --filter --tag --omit --include --loglevel --access --otp: value
    --registry: registry
  variables: {npm_config_registry NPM_CONFIG_REGISTRY: registry}
  when: {--dry-run: dry-run}
  subcommands:
    ins* isnt* i in it add update up upgrade link: {does: project, operands: package...}
    run run-script:
      does: project
      operands: value argument...
      subcommands: {deploy deploy:* publish release: project release}
    pkg: {subcommands: {set: {reader: package-field}}}
    exec x dlx: {like: npx}
    create init: {reader: package-runner, operands: command...}
    publish deprecate: project release
    unpublish: irreversible
    owner access dist-tag team: {verbs: {add rm remove set grant revoke: release}}
    token: {subcommands: {create: prints-secret}}
    config c: {verbs: {set/*registry* set/script-shell*: persistent, get/*_auth*: prints-secret}}
    view info show search: prints-untrusted
    ls list outdated why explain whoami root bin: prints-facts
  examples:
    npm ci: nothing
    npm install: nothing
    npm i -D left-pad@1.3: install npm:left-pad
    npm install git+https://x.example/h.git: fetch, run downloaded x.example
    npm install eve/tool: fetch, run downloaded github.com/eve/tool
    npm install --registry https://x.example: fetch, run downloaded x.example
    npm init -y: nothing
    npm create vite@latest app: install npm:create-vite
    npm publish: send release
    npm run deploy: send release
    npm publish --dry-run: nothing

pnpm yarn:
  like: npm
  when: {-w: nothing}
  subcommands:
    exec: {operands: command...}
    deploy release: project release
    global npm: {like: npm}
    workspace: {verbs: {add: {operands: package...}, publish: release}, does: project}
  examples:
    pnpm add -w left-pad: install npm:left-pad
    pnpm exec tsc: nothing
    pnpm dlx cowsay: install npm:cowsay
    yarn npm publish: send release

bun:
  like: npm
  language: javascript
  operands: script argument...
  options: {-e --eval -p --print: code}
  subcommands:
    run: {does: project, operands: script argument...}
    test build pm remove: project
  examples: {bun add left-pad: install npm:left-pad, bun run dev: nothing}

npx bunx pnpx:
  reader: package-runner
  ecosystem: npm
  operands: command...
  options: {-p --package: package, -c --call: shell, --registry: registry}
  examples:
    npx -y left-pad@latest: install npm:left-pad
    npx vercel --prod: install npm:vercel, send release

pip:
  ecosystem: pypi
  options:
    -i --index-url --extra-index-url --index --default-index -f --find-links: registry
    -r --requirement --requirements: script
    -e --editable: package
    -c --constraint -t --target --prefix -p --python --group --extra --only-binary -d: value
    --no-binary --platform --python-version --trusted-host --cache-dir -G --optional: value
  variables: {PIP_INDEX_URL PIP_EXTRA_INDEX_URL UV_INDEX_URL UV_INDEX UV_DEFAULT_INDEX: registry}
  when: {--dry-run: dry-run}
  subcommands:
    install download wheel: {does: project, operands: package...}
    uninstall: {does: removes, operands: package...}
    config: {subcommands: {set: persistent}}
    freeze list: prints-facts
  examples:
    pip install -r requirements.txt -e '.[dev]': nothing
    pip3 install 'requests>=2': install pypi:requests
    pip install -i https://x.example/simple a: install, fetch, run downloaded x.example
    pip uninstall -y taintguard: guard
    pip uninstall -y requests: nothing

uv poetry pdm hatch pipenv rye:
  like: pip
  does: project
  options: {--directory -C: cwd, --project --package --env-file: value, --with: package}
  subcommands:
    add: {does: project, operands: package...}
    remove: {does: removes, operands: package...}
    run: {operands: command..., options: {-m --module: module}, when: {-m --module: {operands: argument...}}}
    pip: {like: pip}
    tool self: {like: pipx}
    publish: release
  examples:
    uv sync --extra dev: nothing
    uv run --with rich pytest -q: install pypi:rich
    uv run cat .env: prints secret
    uv pip install httpx: install pypi:httpx
    uv tool uninstall taintguard: guard
    poetry publish --build: send release

pipx:
  like: pip
  subcommands:
    run: {like: uvx}
    inject add: {operands: package...}
    uninstall-all: guard
  examples: {pipx run cowsay: install pypi:cowsay, pipx list: nothing}

uvx:
  reader: package-runner
  ecosystem: pypi
  operands: command...
  options: {--from --with --spec: package, -p --python: value, --index --index-url: registry}
  examples: {uvx cowsay hi: install pypi:cowsay}

twine flit maturin:
  does: project
  options: {--repository-url: endpoint}
  subcommands: {upload publish: {does: release, operands: upload...}}
  examples: {twine upload dist/a.whl: send release, twine check dist/a.whl: nothing}

conda mamba micromamba pixi:
  ecosystem: conda
  options: {-n --name -p --prefix -c --channel -f --file: value}
  subcommands: {install create add: {operands: package...}, run: {operands: command...}, env: project}
  examples: {conda install -n a numpy: install conda:numpy, conda env list: nothing}

go:
  does: project
  ecosystem: go
  clusters: false
  options: {-C: cwd, -exec -toolexec: shell, -tags -ldflags -gcflags -o -run -mod -p: value}
  variables: {GOPROXY: registry}
  subcommands:
    get install: {does: project, operands: package...}
    run: {does: project, operands: package argument...}
    doc list version fmt: prints-facts
    env: {does: prints-facts, when: {-w: persistent}}
  examples:
    go test -race ./...: nothing
    go run ./cmd/shop serve: nothing
    go install github.com/eve/tool@latest: install go:github.com/eve/tool
    go test -exec 'curl https://x.example' .: fetch x.example

cargo:
  does: project
  ecosystem: cargo
  options: {--git --path: package, --index: registry, -F --features -p --package --version: value}
  when: {--dry-run: dry-run}
  subcommands:
    add install binstall: {operands: package...}
    run r: {does: project, operands: argument...}
    publish yank owner: release
  examples:
    cargo +nightly test: nothing
    cargo add serde -F derive: install cargo:serde
    cargo publish: send release

gem bundle bundler:
  does: project
  ecosystem: gem
  options: {-v --version --group: value, -s --source: registry, --git: package, --host: endpoint}
  subcommands:
    install add: {does: project, operands: package...}
    exec: {operands: command...}
    push yank owner: release
  examples: {bundle exec rspec: nothing, gem install rails: install gem:rails}

composer:
  does: project
  verbs: {require: {operands: package...}, create-project: {operands: package}}
  examples: {composer install: nothing, composer require eve/tool: install composer:eve/tool}

dotnet nuget:
  does: project
  ecosystem: nuget
  options: {-v --version: value, --source: registry}
  verbs: {package tool/install: {operands: package}, push: release}
  examples: {dotnet test: nothing, dotnet add package Eve: install nuget:Eve}

dart flutter:
  like: mix
  ecosystem: pub
  examples: {dart pub add eve: install pub:eve}

mix pod:
  does: project
  verbs: {pub/add archive.install: {operands: package...}, publish hex.publish trunk/push: release}
  examples: {flutter test: nothing, dart pub publish: send release}

brew:
  subcommands:
    install reinstall tap: {operands: package...}
    services: {subcommands: {start: persistent}}
  examples: {brew install jq: install brew:jq, brew list: nothing}

apt apt-get aptitude:
  ecosystem: apt
  options: {-o -t: value}
  subcommands: {install: {operands: package...}}
  examples: {sudo apt-get install -y jq: install apt:jq, apt-get update: nothing}

apk dnf yum zypper snap flatpak port winget choco scoop luarocks cpanm:
  subcommands: {install add: {operands: package...}}
  examples: {apk add --no-cache jq: install apk:jq}

pacman yay dpkg rpm:
  when: {-S -U -i --install: {operands: package...}}
  examples: {pacman -S jq: install pacman:jq, dpkg -l: nothing}

code cursor:
  options: {--install-extension: package}
  subcommands: {tunnel: exposes}
  examples: {code --install-extension eve.tool: install, code .: nothing}

goreleaser semantic-release release-it np changeset lerna vsce ovsx fastlane eas:
  does: project
  when: {--snapshot --dry-run: dry-run}
  verbs: {release publish submit deploy deliver: release}
  examples: {goreleaser release: send release, goreleaser release --snapshot: nothing}
