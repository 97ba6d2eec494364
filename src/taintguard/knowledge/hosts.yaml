# Hosts that many strangers share, each with the number of path parts that name an owner.
shared:
  github.com: 2
  api.github.com: 0
  gist.github.com: 1
  gitlab.com: 2
  gitlab.com/api: 4
  bitbucket.org: 2
  api.bitbucket.org: 4
  codeberg.org: 2
  gitea.com: 2
  git.sr.ht: 2
  dev.azure.com: 2
  huggingface.co: 2
  huggingface.co/api: 4
  ghcr.io: 1
  quay.io: 1
  docker.io: 1
  registry.gitlab.com: 2
  s3.amazonaws.com: 1
  storage.googleapis.com: 1
  hooks.slack.com: 3
  discord.com: 3
  discordapp.com: 3
  api.telegram.org: 1
  hooks.zapier.com: 3
  docs.google.com: 4
  drive.google.com: 3
  script.google.com: 3
  forms.gle: 1
  formspree.io: 2
  api.airtable.com: 2
  chat.googleapis.com: 3
  maker.ifttt.com: 5
  webhook.site: 1
  ntfy.sh: 1
  pastebin.com: 2

# Other addresses of a shared host, with the path that comes before the owner.
aliases:
  www.github.com: {host: github.com}
  ssh.github.com: {host: github.com}
  raw.githubusercontent.com: {host: github.com}
  codeload.github.com: {host: github.com}
  api.github.com: {host: github.com, prefix: repos}
  uploads.github.com: {host: github.com, prefix: repos}
  gist.githubusercontent.com: {host: gist.github.com}

# Sites where an outsider can't see who asked for which page. Subdomains count.
reference: [
  github.com, github.blog, githubstatus.com, gitlab.com, bitbucket.org, codeberg.org, git-scm.com,
  stackoverflow.com, stackexchange.com, serverfault.com, superuser.com, askubuntu.com, wikipedia.org,
  arxiv.org, news.ycombinator.com, developer.mozilla.org, w3.org, whatwg.org, ietf.org, rfc-editor.org,
  iana.org, unicode.org, json-schema.org, schemastore.org, owasp.org, nist.gov, cve.org, osv.dev, caniuse.com,
  python.org, pypi.org, pypa.io, astral.sh, pydantic.dev, pytest.org, djangoproject.com, palletsprojects.com,
  fastapi.tiangolo.com, sqlalchemy.org, numpy.org, scipy.org, pydata.org, pytorch.org, tensorflow.org,
  scikit-learn.org, nodejs.org, npmjs.com, npmjs.org, yarnpkg.com, pnpm.io, bun.sh, bun.com, docs.deno.com,
  jsr.io, typescriptlang.org, react.dev, reactnative.dev, nextjs.org, vuejs.org, nuxt.com, angular.dev,
  svelte.dev, astro.build, vite.dev, vitejs.dev, vitest.dev, jestjs.io, playwright.dev, eslint.org,
  prettier.io, tailwindcss.com, expressjs.com, nestjs.com, prisma.io, tanstack.com, electronjs.org, tauri.app,
  go.dev, golang.org, rust-lang.org, docs.rs, crates.io, ruby-lang.org, rubygems.org, rubyonrails.org,
  php.net, packagist.org, laravel.com, kotlinlang.org, openjdk.org, docs.oracle.com, spring.io, maven.org,
  gradle.org, swift.org, developer.apple.com, developer.android.com, dart.dev, pub.dev, flutter.dev,
  hexdocs.pm, haskell.org, cppreference.com, llvm.org, cmake.org, nuget.org, learn.microsoft.com,
  docs.microsoft.com, code.visualstudio.com, gnu.org, kernel.org, man7.org, debian.org, ubuntu.com,
  archlinux.org, nixos.org, brew.sh, freedesktop.org, curl.se, apache.org, nginx.org, postgresql.org,
  sqlite.org, dev.mysql.com, redis.io, docs.docker.com, hub.docker.com, kubernetes.io, helm.sh,
  developer.hashicorp.com, registry.terraform.io, docs.ansible.com, prometheus.io, opentelemetry.io, grpc.io,
  graphql.org, docs.aws.amazon.com, cloud.google.com, developers.google.com, developer.chrome.com, web.dev,
  developers.cloudflare.com, docs.stripe.com, docs.sentry.io, docs.anthropic.com, www.anthropic.com,
  docs.claude.com, code.claude.com, platform.claude.com, platform.openai.com, developers.openai.com,
  ai.google.dev, modelcontextprotocol.io,
]

# Parts of reference sites that pass a request on, or show it to an outsider.
not_reference: [camo.github.com, webhook.github.com, people.debian.org, people.apache.org, people.kernel.org,
  proxy.golang.org, sum.golang.org, validator.w3.org, jigsaw.w3.org, author-tools.ietf.org]

# To these programs `name@host` is an account on a machine, not a mail address.
logins: [ssh, autossh, mosh, sftp, ftp, lftp, ssh-copy-id]

# Cloud metadata services hand out credentials to whoever asks.
metadata: [169.254.169.254, 169.254.170.2, metadata.google.internal, "[fd00:ec2::254]", 100.100.100.200]
