"""`hashlang serve` on loopback under 32 clients, which share the machine with it."""

import asyncio
import re
import subprocess
import sys
import time
from itertools import cycle
from statistics import quantiles

import aiohttp

from benchmarks.measuring import HASHLANG, fences, report

_CLIENTS, _SECONDS = 32, 30


async def load(address: str) -> dict[str, float]:
    texts, waits, errors = cycle(fences()), [], []
    deadline = time.perf_counter() + _SECONDS

    async def client() -> None:
        async with aiohttp.ClientSession(raise_for_status=True) as session:
            while (start := time.perf_counter()) < deadline:
                try:
                    async with session.post(f"{address}/api/detect", json={"text": next(texts)}) as reply:
                        await reply.json()
                    waits.append(time.perf_counter() - start)
                except aiohttp.ClientError as error:
                    errors.append(error)

    await asyncio.gather(*(client() for _ in range(_CLIENTS)))
    percentiles = quantiles(waits, n=100)
    return {
        "detections_per_second": len(waits) // _SECONDS,
        "errors": len(errors),
        "median_ms": round(1000 * percentiles[49], 1),
        "99th_percentile_ms": round(1000 * percentiles[98], 1),
    }


def main() -> None:
    with subprocess.Popen([HASHLANG, "serve", "--port", "0"], stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            greeting = server.stderr.readline() if server.stderr else ""
            if not (address := re.search(r"http://\S+", greeting)):
                sys.exit(greeting)
            report("serving", asyncio.run(load(address[0])))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
