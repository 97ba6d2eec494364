# `taintguard lint` checks this file. An edit takes effect at the next call.

# Add any of: rule-of-two, confirm-writes, allowlist, unattended.
extends: [coding]

# Destinations and packages that need no asking.
# trusted:
#   destinations: [staging.acme.example, "*@acme.example"]
#   packages: ["npm:@acme/*"]

# Labels of your own.
# sources:
#   - tools: ["mcp__crm__read_*"]
#     labels: [private, customer-data]

# Sinks of your own, or changes to a preset's by its id.
# sinks:
#   - id: no-shell-with-customer-data
#     labels: [customer-data]
#     tools: [Bash]
#     action: deny
#   - id: release
#     action: deny

# Calls that `taintguard lint` tries, running nothing.
# examples:
#   - {command: ls, labels: [customer-data], expect: deny}
