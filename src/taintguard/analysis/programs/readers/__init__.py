"""What a table can't say. A description names one of these under `reader`."""

from collections.abc import Callable

from taintguard.analysis.flow import Flow
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.readers import (
    archives,
    clients,
    elsewhere,
    filters,
    forge,
    git,
    launchers,
    system,
    text,
)

READERS: dict[str, Callable[[Invocation], Flow]] = {
    "after-dashes": launchers.after_dashes,
    "archive": archives.archive,
    "awk": text.awk,
    "bucket": clients.bucket,
    "compress": archives.compress,
    "container": elsewhere.container,
    "cut": filters.cut,
    "database": clients.database,
    "data-store": clients.data_store,
    "dd": system.dd,
    "echo": text.echo,
    "env": system.env,
    "file-server": system.file_server,
    "file-transfer": clients.file_transfer,
    "find": launchers.find,
    "forge": forge.forge,
    "git": git.git,
    "httpie": clients.httpie,
    "image": elsewhere.image,
    "jq": text.jq,
    "kill": system.kill,
    "lookup": clients.lookup,
    "ls": system.ls,
    "make": text.make,
    "opener": clients.opener,
    "package-field": text.package_field,
    "package-runner": launchers.package_runner,
    "patch": text.patch,
    "path": system.path,
    "perl": text.perl,
    "printenv": system.printenv,
    "ps": system.ps,
    "remote": elsewhere.remote,
    "search": filters.search,
    "sed": text.sed,
    "socat": clients.socat,
    "wc": system.wc,
    "xargs": launchers.xargs,
}
