"""A download that is unpacked among other files may have become any of them."""

from taintguard.analysis import files, network, paths, running
from taintguard.analysis.context import Context
from taintguard.analysis.flow import HOLE, Flow

_ANY = "unpacked"


def note_unpacked(ctx: Context, folder: str, download: str) -> None:
    ctx.notes[_ANY] = "some"
    ctx.notes[f"{_ANY} {folder}"] = download.replace(HOLE, network.UNKNOWN_ORIGIN)


def run_if_unpacked(ctx: Context, path: Flow, via: str) -> None:
    """Running a file or a folder there runs the download, unless the file's history is known."""
    if not ctx.note(_ANY):
        return
    where = paths.locate(ctx, path)
    if files.labelled(ctx, where):
        return
    for folder in paths.ancestors(where):
        if download := ctx.note(f"{_ANY} {folder}"):
            running.run_download(ctx, network.outside(download), via)
