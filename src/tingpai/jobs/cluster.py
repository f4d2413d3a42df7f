"""Runs shards of work on a Ray cluster, as `workers` does on local processes.

Shards and their results travel through Ray, so the machines need no folder in common.
"""

from __future__ import annotations

import logging
import os
import site
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from itertools import islice
from pathlib import Path
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.extras import require_extra
from tingpai.jobs.workers import (
    ATTEMPTS,
    WorkerError,
    answer_shard,
    environment,
    open_answer,
    usable_cores,
)
from tingpai.messages import Message

LOCAL = "local"
_SHARDS_IN_HAND = 2  # for each core, so that none waits for the next


def finish_on_ray(
    function: bytes, shards: Iterator[bytes], workers: int | None, address: str
) -> Iterator[tuple[int, Any]]:
    require_extra("ray", Message("a cluster"))
    with connected(address, workers) as ray:
        task = ray.remote(max_retries=ATTEMPTS - 1)(_answer)
        shared = ray.put(function)
        home = os.environ.get("HOME") if address == LOCAL else None
        numbered = enumerate(shards)
        running: dict[Any, int] = {}
        try:
            while True:
                cores = max(int(ray.cluster_resources().get("CPU", 1)), 1)
                room = (workers or _SHARDS_IN_HAND * cores) - len(running)
                for index, shard in islice(numbered, max(room, 0)):
                    running[task.remote(shared, shard, home)] = index
                if not running:
                    return
                for reference in ray.wait(list(running), timeout=1)[0]:
                    index = running.pop(reference)
                    yield index, _result(ray, reference, index)
        finally:
            for reference in running:
                ray.cancel(reference, force=True)


def _answer(function: bytes, shard: bytes, home: str | None) -> bytes:
    if home:
        os.environ["HOME"] = home
    with redirect_stdout(sys.stderr):
        return answer_shard(function, shard)


def _result(ray: Any, reference: object, index: int) -> Any:
    try:
        reply = ray.get(reference)
    except ray.exceptions.RayTaskError as failure:
        raise TingpaiError(
            "a machine of the cluster cannot run shard {number} ({cause}); each needs this "
            "version of tingpai, and any bot of your own",
            number=index + 1,
            cause=failure.cause,
        ) from failure
    except ray.exceptions.RayError as failure:
        raise WorkerError(index, type(failure).__name__) from failure
    return open_answer(reply)


@contextmanager
def connected(address: str, workers: int | None) -> Iterator[Any]:
    """Ray, on the caller's own connection if there is one."""
    with ExitStack() as leaving:
        leaving.enter_context(environment(RAY_USAGE_STATS_ENABLED="0"))
        if address == LOCAL:
            # Ray reads this as it is imported. It keeps every port on loopback.
            leaving.enter_context(environment(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"))
        import ray

        if not ray.is_initialized():
            quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
            home = leaving.enter_context(tempfile.TemporaryDirectory(prefix="tingpai-ray-"))
            leaving.callback(ray.shutdown)
            try:
                with redirect_stdout(sys.stderr):
                    if address == LOCAL:
                        _start_local(ray, workers or usable_cores(), Path(home), quiet)
                    else:
                        ray.init(address, **quiet)
            except (OSError, RuntimeError, ValueError) as error:
                raise TingpaiError(
                    "cannot use the Ray cluster at {address}: {error}", address=address, error=error
                ) from error
        yield ray


def _start_local(ray: Any, cores: int, home: Path, options: dict[str, Any]) -> None:
    # Even with reporting off, Ray asks the cloud providers' metadata addresses where it is running,
    # unless it finds this file in the home folder.
    (home / "ray_bootstrap_config.yaml").write_text("{}\n")
    with environment(PYTHONUSERBASE=site.getuserbase(), HOME=str(home), USERPROFILE=str(home)):
        ray.init(LOCAL, num_cpus=cores, num_gpus=0, include_dashboard=False, **options)
