"""`exactcov fit` and `exactcov compare`: covariance models on a file of data."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

import typer
from typer.core import TyperCommand

from exactcov.cli.output import (
    AsJson,
    Encoding,
    Force,
    Markdown,
    note,
    print_json,
    progress,
    require_one_format,
)
from exactcov.cli.plotting import ContourLevel, PlotFile, PlotRequest, PlotVariables, Probability
from exactcov.cli.results import JSON_DIGITS, ShownDigits, Where, show_blocks
from exactcov.cli.steps import Steps, StepsFile, StepsRequest
from exactcov.errors import InputError

if TYPE_CHECKING:
    from exactcov.analysis import Fits, Groups
    from exactcov.tables import TableOptions

Data = Annotated[
    Path,
    typer.Argument(
        metavar="DATA", help="Observations (CSV, TSV, XLSX), or JSON with sizes and scatters."
    ),
]
Group = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The column that labels the groups.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME...", help="The variables; every numeric column if not given."),
]
KnownMean = Annotated[
    list[str] | None,
    typer.Option(metavar="MEAN...", help="Such as 0, or 5,3.4 for all groups, or setosa=5,3.4."),
]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether the first row holds headings."),
]
SkipRows = Annotated[
    list[str] | None, typer.Option(metavar="ROW...", help="Rows to leave out, such as 2,152-153.")
]
KeepRows = Annotated[
    list[str] | None,
    typer.Option(metavar="ROW...", help="Observations that look like summaries of the others."),
]
MergeLabels = Annotated[
    bool | None,
    typer.Option(
        "--merge-labels/--no-merge-labels", help="Whether Setosa and setosa are one group."
    ),
]
Separator = Annotated[
    str | None, typer.Option(metavar="NAME", help="comma, semicolon, tab, space or none.")
]
DecimalMark = Annotated[
    str | None, typer.Option(metavar="NAME", help="point or comma: what 1,250 and 1.250 mean.")
]


class ListOptions(TyperCommand):
    """After the arguments, `--model EEE VVV` means `--model EEE --model VVV`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, list(self._repeating(args)))

    def _repeating(self, words: list[str]) -> Iterator[str]:
        lists = {name for param in self.params if param.multiple for name in param.opts}
        switches = (param for param in self.params if getattr(param, "is_flag", False))
        flags = {name for param in switches for name in (*param.opts, *param.secondary_opts)}
        arguments = sum(param.required for param in self.params)
        option, value_is_due = "", False
        for word in words:
            if value_is_due:
                value_is_due = False
            elif word.startswith(("--", "-o")):
                option, value_is_due = word, word not in flags and "=" not in word
            elif arguments:
                option, arguments = "", arguments - 1
            elif option in lists:
                yield option
            yield word


def fit(
    data: Data,
    group: Group = None,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="M...", help="Such as VVV or shared-diagonal; all 14 if not given."),
    ] = None,
    columns: Columns = None,
    known_mean: KnownMean = None,
    where: Where = None,
    steps: Steps = False,
    output: StepsFile = None,
    header: Header = None,
    skip_rows: SkipRows = None,
    keep_rows: KeepRows = None,
    merge_labels: MergeLabels = None,
    separator: Separator = None,
    decimal: DecimalMark = None,
    encoding: Encoding = None,
    plot: PlotFile = None,
    plot_variables: PlotVariables = None,
    level: ContourLevel = None,
    probability: Probability = None,
    force: Force = False,
    digits: ShownDigits = None,
    markdown: Markdown = False,
    as_json: AsJson = False,
) -> None:
    """Fit covariance models to labelled groups."""
    from exactcov import analysis
    from exactcov.gaussian.models import model_name, model_names

    require_one_format(as_json, markdown)
    picture = PlotRequest(plot, _split(plot_variables), level, probability, force)
    working = StepsRequest(steps, output, markdown, as_json, force, digits, data)
    groups = _read_groups(
        data,
        group,
        columns,
        known_mean,
        where,
        header=header,
        skip_rows=skip_rows,
        keep_rows=keep_rows,
        merge_labels=merge_labels,
        separator=separator,
        decimal=decimal,
        encoding=encoding,
    )
    names = [
        model_name(name, groups.p, groups.K) for name in _split(model) or model_names(groups.p)
    ]
    fits = analysis.fit_all(groups, progress(names, "Fitting"))
    if fits:
        picture.draw(fits)
    if fits and steps:
        working.deliver(fits.values())
        for failure in () if model else fits.failures.values():
            note(str(failure))
    elif fits and as_json:
        print_json(fits.to_json(digits or JSON_DIGITS))
    elif fits:
        _show_fits(fits, digits, in_full=bool(model), markdown=markdown)
    if fits.failures and (model or not fits):
        raise next(iter(fits.failures.values()))


def compare(
    data: Data,
    restricted: Annotated[str, typer.Argument(metavar="RESTRICTED", help="The smaller model.")],
    full: Annotated[str, typer.Argument(metavar="FULL", help="The larger model.")],
    group: Group = None,
    columns: Columns = None,
    known_mean: KnownMean = None,
    where: Where = None,
    steps: Steps = False,
    output: StepsFile = None,
    header: Header = None,
    skip_rows: SkipRows = None,
    keep_rows: KeepRows = None,
    merge_labels: MergeLabels = None,
    separator: Separator = None,
    decimal: DecimalMark = None,
    encoding: Encoding = None,
    plot: PlotFile = None,
    plot_variables: PlotVariables = None,
    level: ContourLevel = None,
    probability: Probability = None,
    force: Force = False,
    digits: ShownDigits = None,
    markdown: Markdown = False,
    as_json: AsJson = False,
) -> None:
    """Compare two models by likelihood ratio, AIC and BIC."""
    from exactcov import analysis

    require_one_format(as_json, markdown)
    picture = PlotRequest(plot, _split(plot_variables), level, probability, force)
    working = StepsRequest(steps, output, markdown, as_json, force, digits, data)
    groups = _read_groups(
        data,
        group,
        columns,
        known_mean,
        where,
        header=header,
        skip_rows=skip_rows,
        keep_rows=keep_rows,
        merge_labels=merge_labels,
        separator=separator,
        decimal=decimal,
        encoding=encoding,
    )
    fits = [analysis.fit(groups, name) for name in progress([restricted, full], "Fitting")]
    comparison = analysis.compare(*fits)
    picture.draw(comparison)
    if steps:
        working.deliver([comparison])
        return
    if as_json:
        print_json(comparison.to_json(digits or JSON_DIGITS))
        return
    _show_data(groups, markdown)
    show_blocks(comparison.blocks(digits), markdown=markdown)


def _read_groups(
    path: Path,
    group: str | None,
    columns: list[str] | None,
    known_mean: list[str] | None,
    where: str | None,
    **reading: Unpack[TableOptions],
) -> Groups:
    from exactcov.analysis import Groups, read_groups

    if path.suffix.lower() != ".json":
        means = _known_mean(known_mean) if known_mean else None
        return Groups(
            data=path,
            labels=group,
            columns=_split(columns) or None,
            known_mean=means,
            where=where,
            **reading,
        )
    if group or columns or known_mean or any(value is not None for value in reading.values()):
        raise InputError(
            "--group, --columns, --known-mean and the options for reading are for tables. In JSON, "
            'sizes and scatters taken about known means come with "means": "known".'
        )
    return read_groups(path, where)


def _split(values: list[str] | None) -> list[str]:
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]


def _known_mean(texts: list[str]) -> object:
    """One mean, a mean for each group in order of appearance, or means by label."""
    if len(texts) == 1 and texts[0].startswith("[["):
        return texts[0]
    parts = [text.rpartition("=") for text in texts]
    means = [re.findall(r"[^\s,;[\]]+", mean) for _, _, mean in parts]
    labels = [label for label, _, _ in parts]
    if not any(labels):
        return means
    if not all(labels) or len(set(labels)) < len(labels):
        raise InputError("Give each --known-mean a different label, as in setosa=5,3.4, or none.")
    return dict(zip(labels, means, strict=True))


def _show_data(groups: Groups, markdown: bool) -> None:
    show_blocks(groups.blocks(), markdown=markdown)
    print()


def _show_fits(fits: Fits, digits: int | None, *, in_full: bool, markdown: bool) -> None:
    _show_data(fits.groups, markdown)
    for fitted in fits.values() if in_full else ():
        show_blocks(fitted.blocks(digits), f"Model {fitted.model}", markdown=markdown)
        print()
    if len(fits) > 1 or not in_full:
        _show_table(fits, digits, markdown)


def _show_table(fits: Fits, digits: int | None, markdown: bool) -> None:
    from exactcov.analysis.report import sentences

    if markdown:
        print(fits.to_markdown(digits))
        return
    print(fits.table(digits), end="\n\n")
    show_blocks([sentences(*fits.remarks())])
