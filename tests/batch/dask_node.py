"""A Dask scheduler, a worker or the command itself, as a process that stays on loopback.

Arguments: ``scheduler [VERSION]``; ``worker ADDRESS LOG shared|apart``; or ``command ARGUMENT...``.
"""

import asyncio
import os
import sys

from distributed import Scheduler, Worker
from distributed.comm import inproc

import ooxml_numbering
from ooxml_numbering import api
from ooxml_numbering.batch import cluster
from ooxml_numbering.cli import main

LOOPBACK = {"host": "127.0.0.1", "port": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}


def stay_on_loopback(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] not in ("127.0.0.1", "::1"):
        raise RuntimeError(f"{event} to {arguments[1]}")


def log_checks(log, disk):
    """Write down how each file came. A worker that stands apart sees none of them on its disk."""
    check = api.check

    def logged(source, **options):
        with open(log, "a") as lines:
            print(os.getpid(), "path" if isinstance(source, str) else "bytes", file=lines)
        return check(source, **options)

    api.check = logged
    if disk == "apart":
        cluster.stamp = lambda path: None


async def serve(create):
    async with create() as node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    sys.addaudithook(stay_on_loopback)
    inproc.global_manager._ip = "127.0.0.1"  # Dask would look up the route to a public address
    role, *arguments = sys.argv[1:]
    if role == "command":
        main(arguments)
    elif role == "scheduler":
        ooxml_numbering.__version__ = arguments[0] if arguments else ooxml_numbering.__version__
        asyncio.run(serve(lambda: Scheduler(**LOOPBACK)))
    else:
        address, log, disk = arguments
        log_checks(log, disk)
        asyncio.run(serve(lambda: Worker(address, nthreads=1, local_directory=os.path.dirname(log), **LOOPBACK)))
