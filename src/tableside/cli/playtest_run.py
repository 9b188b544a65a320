"""A playtest in a terminal: its progress bar, Ctrl-C, and what it prints."""

import json
import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from math import inf
from pathlib import Path
from time import monotonic

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from tableside.cli.terminal import console, plain
from tableside.errors import BadInput
from tableside.playtest import executors
from tableside.playtest.findings import NO_DIFFERENCE, Findings, VariantResult
from tableside.playtest.report import Report
from tableside.playtest.running import Run

INTERRUPTED = 130
GRACE = 3  # seconds in which another Ctrl-C is the same one, passed on by a launcher


def play_and_report(
    run: Run, workers: int | None, scheduler: str | None, as_json: bool, report_file: Path | None
) -> None:
    """Play a run's battles, then print its findings and write its report."""
    if report_file and (report_file.is_dir() or not report_file.parent.is_dir()):
        raise BadInput("name a file in a folder that exists.", "report", file=str(report_file))
    with _pool(run, workers, scheduler) as pool, _stopped_by_ctrl_c(run):
        try:
            _play(run, pool)
        finally:  # whatever ends the run, what has finished is kept
            _report(Findings(run), pool, as_json, report_file)
    if not run.finished:
        raise typer.Exit(INTERRUPTED)


def _pool(
    run: Run, workers: int | None, scheduler: str | None
) -> AbstractContextManager[executors.Workers]:
    if scheduler:
        return executors.cluster(scheduler)
    workers = min(workers or executors.cores(), run.battles // 2, executors.MOST_WORKERS)
    return executors.processes(workers) if workers > 1 else nullcontext(executors.IN_PROCESS)


@contextmanager
def _stopped_by_ctrl_c(run: Run) -> Iterator[None]:
    """Ctrl-C lets the current batch of battles finish. Another, a while later, breaks out of it."""
    first = inf

    def stop(*_: object) -> None:
        nonlocal first
        run.stop.set()
        first = min(first, monotonic())
        if monotonic() - first > GRACE:
            raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _play(run: Run, pool: executors.Workers) -> None:
    errors = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Battles", total=run.expected)
        run.play(pool, lambda: bar.update(task, completed=run.tally.battles, total=run.expected))


def _report(
    findings: Findings, pool: executors.Workers, as_json: bool, report_file: Path | None
) -> None:
    try:
        if as_json:
            print(json.dumps(findings.as_data(), indent=2))
        else:
            _show(findings)
    finally:  # Ctrl-C also ends a program that the output is piped to
        if report_file and findings.battles:
            # A run that ended early may have lost its pool.
            _write(report_file, findings, pool if findings.finished else executors.IN_PROCESS)


def _show(findings: Findings) -> None:
    out, variants = console(), findings.variants
    out.print(plain(f"{findings.study.title} · {findings.study.scenario.title}", "bold"))
    if len(variants) == 2 and findings.study.compared and variants[1].tested:
        out.print(_side_by_side(*variants))
    elif variants:
        out.print(_row_per_variant(variants))
    for sentence in findings.summary:
        out.print(plain(sentence))
    out.print(plain(findings.method, "dim"))


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for index, heading in enumerate(headings):
        table.add_column(plain(heading), justify="right" if index else "left", overflow="fold")
    return table


def _side_by_side(base: VariantResult, other: VariantResult) -> Table:
    table = _table("", base.label, other.label, "Difference", "")
    for before, after in zip(base.figures, other.figures, strict=True):
        cells = (before.label, before.level_text, after.level_text, after.change_text)
        table.add_row(*map(plain, cells), plain("" if after.clear else NO_DIFFERENCE, "dim"))
    return table


def _row_per_variant(variants: list[VariantResult]) -> Table:
    table = _table("", *("\n".join(each.label.split(" ", 1)) for each in variants[0].figures))
    for finding in variants:
        table.add_row(plain(finding.label), *(plain(each.level_text) for each in finding.figures))
    return table


def _write(file: Path, findings: Findings, pool: executors.Workers) -> None:
    page = Report.of(findings, findings.run.replays(pool)).html()
    try:
        file.write_text(page, encoding="utf-8")
    except OSError as error:
        problem = f"cannot be written ({error.strerror}). Pick another file."
        raise BadInput(problem, file=str(file)) from None
