# Who issues secrets.
#   tokens: each kind's pattern, in the syntax that Python and RE2 share
#   names:  the variables and files that hold its secrets
#   hosts:  where they may authenticate. List no host on which a customer can run a server.
#   rotate: how to replace one that got out
issuers:
  github:
    tokens:
      a GitHub token: 'gh[pousr]_[A-Za-z0-9]{36,}'
      a fine-grained GitHub token: 'github_pat_\w{60,}'
    names: [GITHUB_*, GH_*, GHCR_*, "*_GITHUB_*", "*/gh/hosts.yml", gh auth token]
    hosts: [github.com, api.github.com, uploads.github.com, codeload.github.com, gist.github.com,
            "*.pkg.github.com", raw.githubusercontent.com, ghcr.io, api.githubcopilot.com]
    rotate: Delete it at github.com/settings/tokens, make a new one, and read the account's security log.
  gitlab:
    tokens: {a GitLab token: 'gl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.\w+)*'}
    names: [GITLAB_*, GL_TOKEN, CI_JOB_TOKEN]
    hosts: [gitlab.com, registry.gitlab.com]
    rotate: Rotate it under Preferences, Access tokens.
  aws:
    tokens: {an AWS access key: '(?:AKIA|ASIA)[A-Z2-7]{16}\b'}
    names: [AWS_*, aws_*, "*/.aws/*"]
    hosts: [sts.amazonaws.com, iam.amazonaws.com, s3.amazonaws.com]
    rotate: Deactivate the key in IAM, make a new one, and look for its use in CloudTrail.
  google:
    tokens:
      a Google API key: 'AIza[\w-]{35}'
      a Google access token: 'ya29\.[\w.-]{40,}'
      a Google client secret: 'GOCSPX-[\w-]{28}'
    names: [GOOGLE_*, GEMINI_*, GCP_*, GCLOUD_*, "*/gcloud/*", gcloud*]
    hosts: ["*.googleapis.com", accounts.google.com]
    rotate: Delete it in the Cloud console under APIs and services, Credentials, and make a new one.
  anthropic:
    tokens: {an Anthropic key: 'sk-ant-[a-z]+\d\d-[\w-]{40,}'}
    names: [ANTHROPIC_*, CLAUDE_*]
    hosts: [api.anthropic.com]
    rotate: Delete it in the console under API keys, and make a new one.
  openrouter:
    tokens: {an OpenRouter key: 'sk-or-v1-[0-9a-f]{64}'}
    names: [OPENROUTER_*]
    hosts: [openrouter.ai]
    rotate: Delete it under Settings, Keys, and make a new one.
  openai:
    tokens: {an OpenAI key: 'sk-(?:(?:proj|svcacct|admin)-[\w-]{40,}|[A-Za-z0-9]{48}\b)'}
    names: [OPENAI_*]
    hosts: [api.openai.com]
    rotate: Revoke it at platform.openai.com/api-keys, and make a new one.
  groq:
    tokens: {a Groq key: 'gsk_[A-Za-z0-9]{52}'}
    names: [GROQ_*]
    hosts: [api.groq.com]
    rotate: Delete it in the console under API keys, and make a new one.
  huggingface:
    tokens: {a Hugging Face token: 'hf_[A-Za-z0-9]{34,}'}
    names: [HF_*, HUGGING*, "*/huggingface/token"]
    hosts: [huggingface.co, "*.huggingface.co"]
    rotate: Invalidate it under Settings, Access tokens.
  slack:
    tokens:
      a Slack token: '(?:xox[abeprs]|xapp)-\d+-[A-Za-z0-9-]{20,}'
      a Slack webhook: 'T[A-Z0-9]{8,12}/B[A-Z0-9]{8,12}/[A-Za-z0-9]{24}'
    names: [SLACK_*]
    hosts: [slack.com, api.slack.com, hooks.slack.com, files.slack.com]
    rotate: Revoke it on the app's page at api.slack.com/apps, and install the app again.
  stripe:
    tokens:
      a Stripe key: '[sr]k_live_[A-Za-z0-9]{20,}'
      a Stripe webhook secret: 'whsec_[A-Za-z0-9]{32,}'
    names: [STRIPE_*]
    hosts: [api.stripe.com, files.stripe.com]
    rotate: Rotate it in the dashboard under Developers, API keys.
  npm:
    tokens: {an npm token: 'npm_[A-Za-z0-9]{36}'}
    names: [NPM_*, NODE_AUTH_TOKEN, "*.npmrc"]
    hosts: ["*.npmjs.org", "*.npmjs.com"]
    rotate: Run `npm token revoke`, make a new one, and check your packages' latest versions.
  pypi:
    tokens: {a PyPI token: 'pypi-AgE[\w-]{50,}'}
    names: [PYPI_*, TWINE_*, UV_PUBLISH_*, "*.pypirc"]
    hosts: [pypi.org, "*.pypi.org"]
    rotate: Remove it under Account settings, API tokens, and check your projects' latest releases.
  docker:
    tokens: {a Docker Hub token: 'dckr_[po]at_[\w-]{27,}'}
    names: [DOCKER_*, DOCKERHUB_*]
    hosts: [docker.io, "*.docker.io", hub.docker.com]
    rotate: Delete it under Account settings, Personal access tokens.
  sendgrid:
    tokens: {a SendGrid key: 'SG\.[\w-]{22}\.[\w-]{43}'}
    names: [SENDGRID_*]
    hosts: [api.sendgrid.com]
    rotate: Delete it under Settings, API keys, and make a new one.
  linear:
    tokens: {a Linear key: 'lin_api_[A-Za-z0-9]{40}'}
    names: [LINEAR_*]
    hosts: [api.linear.app]
    rotate: Revoke it under Settings, Security and access.
  notion:
    tokens: {a Notion token: 'ntn_[A-Za-z0-9]{40,}'}
    names: [NOTION_*]
    hosts: [api.notion.com]
    rotate: Refresh it on the integration's settings page.
  digitalocean:
    tokens: {a DigitalOcean token: 'do[opr]_v1_[0-9a-f]{64}'}
    names: [DIGITALOCEAN_*]
    hosts: [api.digitalocean.com]
    rotate: Delete it under API, Tokens, and make a new one.
  sentry:
    tokens: {a Sentry token: 'sntry[su]_[\w+/=]{60,}'}
    names: [SENTRY_*]
    hosts: [sentry.io, us.sentry.io, de.sentry.io]
    rotate: Revoke it under Settings, Auth tokens.
  cloudflare:
    names: [CLOUDFLARE_*, CF_API_*]
    hosts: [api.cloudflare.com]
    rotate: Roll it under My profile, API tokens.
  vercel:
    names: [VERCEL_*]
    hosts: [api.vercel.com]
    rotate: Delete it under Account settings, Tokens.
  jwt:
    tokens: {a signed web token: 'eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{40,}'}
    rotate: End the session that it belongs to, or replace the key that signed it.
  private key:
    tokens: {an age key: 'AGE-SECRET-KEY-1[A-Z0-9]{58}'}
    rotate: Make a new key pair, and remove the old public key wherever it is trusted.

rotate: Revoke it where it was issued, make a new one, and check where the old one was used.

# A value that holds one of these is only an example.
placeholders: [example, placeholder, redacted, changeme, change-me, change_me, your-, your_, yourkey,
               yourtoken, -here, _here, xxxx, "***", "...", "…", replace, "${", "{{",
               sflkxwrjsmekkf2qt4fwpmejf36pok6yjv]
# So is one that holds one of these, unless a secret file or a token's format says otherwise.
made_up: [sample, dummy, fake, mock, test, demo, "123456", abcdef, abc123, password, secret]

# These name something else, though they end like a secret's name.
not_secret_names: ["*PAGE_TOKEN", "*NEXT_TOKEN", "*SYNC_TOKEN", "*CONTINUATION_TOKEN", "*CSRF*", "*XSRF*",
                   "*IDEMPOTENCY_KEY", "*CACHE_KEY", "*PARTITION_KEY", "*OBJECT_KEY", "*STORAGE_KEY",
                   "*ROW_KEY", "*SITE_KEY", "*PUB_KEY", "*ANON_KEY", "*HOST_KEY", "*SESSION_KEY"]
