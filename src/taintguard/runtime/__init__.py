"""The monitor, and what it stands on: stores, the audit and the machine."""
