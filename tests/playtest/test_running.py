"""The same answer, whoever plays the battles and whatever happens to them."""

import subprocess
import sys

import pytest

from tableside.errors import BadInput
from tableside.playtest import executors
from tableside.playtest.findings import Findings
from tableside.playtest.requests import PlaytestRequest
from tests.waiting import PATIENCE

pytestmark = pytest.mark.slow


def played(scenario, pool, during=lambda run: None, **how):
    run = PlaytestRequest(["edge"], **how).run(scenario)
    run.play(pool, lambda: during(run))
    return Findings(run).as_data()


def test_the_number_of_workers_makes_no_difference(scenario):
    with executors.processes(2) as pool:
        for how in ({"battles": 200}, {"precision": 4}):
            assert played(scenario, pool, **how) == played(scenario, executors.IN_PROCESS, **how)


def test_another_seed_plays_other_battles(scenario):
    one, other = (played(scenario, executors.IN_PROCESS, battles=200, seed=seed) for seed in (1, 2))
    assert one["variants"] != other["variants"]


def test_stopping_keeps_just_what_a_shorter_run_would_find(scenario):
    stopped = played(
        scenario, executors.IN_PROCESS, lambda run: run.tally.battles < 40 or run.stop.set()
    )
    assert (stopped["battles"], stopped["finished"]) == (40, False)
    assert stopped["variants"] == played(scenario, executors.IN_PROCESS, battles=40)["variants"]


@pytest.fixture
def dask(toss_file, tmp_path):
    """A real scheduler and two workers, all on loopback."""
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=0, scheduler_kwargs={"dashboard": False}, **loopback
    ) as c:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", c.scheduler_address]
        command += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]
        command += ["--no-nanny", "--nthreads=2", f"--local-directory={tmp_path}"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            c.wait_for_workers(2, timeout=PATIENCE)
            yield c, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait(PATIENCE)


def test_a_cluster_that_loses_a_worker_gives_the_same_answer(scenario, dask):
    cluster, workers = dask

    def lose_a_worker(run):
        if run.tally.battles == 100:
            workers[0].kill()

    with executors.cluster(cluster.scheduler_address) as pool:
        found = played(scenario, pool, lose_a_worker, battles=400)
    assert len(cluster.scheduler.workers) == 1
    assert found == played(scenario, executors.IN_PROCESS, battles=400)


def test_a_result_counts_though_its_worker_is_lost_as_it_arrives(scenario, dask, monkeypatch):
    from distributed import Future

    status = Future.status.fget
    lost = property(lambda future: status(future).replace("finished", "lost"))
    monkeypatch.setattr(Future, "status", lost)
    with executors.cluster(dask[0].scheduler_address) as pool:
        assert played(scenario, pool, battles=20) == played(
            scenario, executors.IN_PROCESS, battles=20
        )


def test_losing_the_scheduler_is_told_plainly_and_keeps_what_has_finished(scenario, dask):
    cluster, run = dask[0], PlaytestRequest(["edge"], battles=100_000).run(scenario)
    with (
        pytest.raises(BadInput, match="has gone"),
        executors.cluster(cluster.scheduler_address) as pool,
    ):
        run.play(pool, lambda: run.tally.battles == 20 and cluster.close())
    assert run.tally.battles >= 20
