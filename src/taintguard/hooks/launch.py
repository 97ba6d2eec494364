"""The installed hook command: `python -I -S launch.py AGENT [NAME=VALUE...]`.

Those flags halve Python's start, and leave it to this script to find the package.
"""

import os
import sys

if __name__ == "__main__":
    sys.path.append(os.path.dirname(os.path.dirname(os.path.dirname(__file__))))
    from taintguard.hooks import client

    for assignment in sys.argv[2:]:
        name, _, value = assignment.partition("=")
        os.environ[name] = value
    os._exit(client.run(sys.argv[1]))
