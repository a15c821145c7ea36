import os
import signal
import time

import psutil

from legality import workers


def work(task):
    if task == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if task == "exit":
        os._exit(7)
    if task == "hang":
        time.sleep(600)
    return 12 // task


def test_answers_keep_their_order_and_progress_reaches_the_end():
    told = []
    answers = workers.run(work, range(1, 200), jobs=3, progress=lambda *counts: told.append(counts))
    assert list(answers) == [12 // task for task in range(1, 200)]
    assert told == sorted(told) and told[-1] == (199, 199)


def test_a_lost_task_leaves_the_others_whole():
    tasks = [1, "die", 2, "hang", 0, "exit", 3]
    answers = list(workers.run(work, tasks, jobs=2, seconds=lambda task: 0.1 if task == "hang" else 60))
    assert [answers[index] for index in (0, 2, 6)] == [12, 6, 4]
    assert answers[1] == workers.Lost("its worker process died (Killed)")
    assert "overran the timeout" in answers[3].cause
    assert answers[4].cause.startswith("internal error: ZeroDivisionError") and "please report" in answers[4].cause
    assert answers[5] == workers.Lost("its worker process died (exit code 7)")


def test_one_job_or_one_task_needs_no_process():
    assert list(workers.run(lambda _: os.getpid(), [1, 2], jobs=1)) == [os.getpid()] * 2
    assert list(workers.run(lambda _: os.getpid(), [1], jobs=4)) == [os.getpid()]


def test_workers_are_reused_and_closing_kills_them():
    answers = workers.run(lambda task: work(task) and os.getpid(), [1] * 20 + ["hang"] * 2, jobs=2)
    pids = {next(answers) for _ in range(20)}
    answers.close()
    assert len(pids) == 2 and not any(map(psutil.pid_exists, pids))
