import os

import pytest

from botbattle.execution import capacity
from botbattle.execution.capacity import Capacity, usable_cores, usable_memory_mb
from botbattle.sandbox import container_limits
from tests.support.matches import write

GIB = 2**30


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Has 16 cores and 64 GiB, and the cgroups that a test gives it."""
    monkeypatch.setattr(container_limits, "ROOT", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(capacity, "_installed_mb", lambda: 65_536)

    def with_cgroups(own, files):
        files = {f"sys/fs/cgroup/{name}": f"{text}\n" for name, text in files.items()}
        write(tmp_path, files | {"proc/self/cgroup": own})

    return with_cgroups


def version_1(quota, memory):
    cpu = {"cpu/cpu.cfs_quota_us": quota, "cpu/cpu.cfs_period_us": 100_000}
    own = "4:memory:/docker/1\n3:cpuset:/\n2:cpu,cpuacct:/docker/1\n0::/\n"
    return own, cpu | {"memory/memory.limit_in_bytes": memory}


SERVICE = {"a/cpu.max": "300000 100000", "a/b/cpu.max": "800000 100000"}
SERVICE |= {"a/memory.max": 8 * GIB, "a/b/memory.max": "max", "a/b/memory.high": 4 * GIB}


@pytest.mark.parametrize(
    ("own", "files", "cores", "memory_mb"),
    [
        ("", {}, 16, 65_536),
        ("0::/\n", {"cpu.max": "max 100000", "memory.max": "max"}, 16, 65_536),
        ("0::/\n", {"cpu.max": "250000 100000", "memory.max": 2 * GIB}, 2, 2048),
        ("0::/\n", {"cpu.max": "50000 100000", "memory.max": 128 * GIB}, 1, 65_536),
        ("0::/a/b\n", SERVICE, 3, 4096),
        (*version_1(400_000, GIB), 4, 1024),
        (*version_1(-1, 2**63 - 4096), 16, 65_536),
    ],
)
def test_the_tightest_limit_counts(machine, own, files, cores, memory_mb):
    machine(own, files)
    assert (usable_cores(), usable_memory_mb()) == (cores, memory_mb)


@pytest.mark.parametrize(
    ("gib", "builds", "in_a_tournament"), [(1, 1, 1), (2, 3, 1), (4, 4, 3), (16, 4, 15)]
)
def test_work_fits_the_memory(machine, gib, builds, in_a_tournament):
    machine("0::/\n", {"memory.max": gib * GIB})
    server = Capacity.for_server()
    assert server.builds == builds
    assert max(1, server.bot_matches // server.places_for(2, 1024)) == in_a_tournament
    assert Capacity.for_one_user(None, 512).bot_matches == in_a_tournament
    assert Capacity.for_one_user(16, 512).bot_matches >= 16


@pytest.mark.parametrize(
    ("own", "names"),
    [
        ("0::/\n", "memory.max memory.current memory.stat active_file inactive_file file_mapped"),
        (
            "4:memory:/\n",
            "memory/memory.limit_in_bytes memory/memory.usage_in_bytes memory/memory.stat "
            "total_active_file total_inactive_file total_mapped_file",
        ),
    ],
)
def test_cached_files_count_as_free_unless_they_are_mapped(machine, own, names):
    limit, used, stat, active, inactive, mapped = names.split()
    machine(own, {limit: 1000, used: 900, stat: f"{active} 30\n{inactive} 200\n{mapped} 20"})
    assert (container_limits.memory_left(5000), container_limits.memory_left(50)) == (310, 50)
