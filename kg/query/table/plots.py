"""Answers as charts for a paper. A type has the colour that it has in the explorer."""

import textwrap
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from kg.errors import KGError, UsageError
from kg.files.atomic import replacing
from kg.files.own_output import MAKER, refuse_other_work
from kg.query.table.cells import printable
from kg.query.table.rows import Rows
from kg.schema import NODES

# Without a date, the same answer gives the same file.
_METADATA: dict[str, dict[str, str | None]] = {
    ".png": {"Software": MAKER},
    ".svg": {"Creator": MAKER, "Date": None},
    ".pdf": {"Creator": MAKER, "CreationDate": None},
}
_INK = "#333333"
_STYLE = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#E3E3E3",
    "legend.frameon": False,
    "text.parse_math": False,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "svg.fonttype": "none",
    "svg.hashsalt": MAKER,
}
_WIDTH, _ROW_HEIGHT = 5.5, 0.21  # inches; a conference paper's text is this wide
_MOST_ROWS, _LONGEST_LABEL = 30, 48


def _list_down(axes: Axes, labels: Sequence[str]) -> range:
    """Give each label a line, and the figure the height for them."""
    places = range(len(labels))
    short = [
        one if len(one) <= _LONGEST_LABEL else f"{one[: _LONGEST_LABEL - 1]}…" for one in labels
    ]
    axes.set_yticks(places, map(printable, short))
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, pad=6)
    axes.grid(axis="x")
    figure = axes.get_figure(root=True)
    assert figure
    figure.set_figheight(1.1 + _ROW_HEIGHT * len(labels))
    return places


def _first(rows: Rows) -> Rows:
    if len(rows) > _MOST_ROWS:
        rows.notes.append(f"The plot has the first {_MOST_ROWS} rows.")
    return Rows(rows.columns, (list(row.values()) for row in rows[:_MOST_ROWS]))


def _bars(axes: Axes, counts: Sequence[tuple[str, int]], node_type: str) -> None:
    places = _list_down(axes, [label for label, _ in counts])
    colour = NODES[node_type].colour
    bars = axes.barh(places, [n for _, n in counts], 0.72, color=colour, ec=_INK, lw=0.4)
    axes.bar_label(bars, fmt="{:,.0f}", padding=2, fontsize=8)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.margins(x=0.1)
    axes.set_xlabel("Papers")


def _ranking(axes: Axes, rows: Rows) -> str:
    column = rows.columns[0]
    _bars(axes, [(row[column], row["papers"]) for row in _first(rows)], column.capitalize())
    return f"{column.capitalize()}s with the most papers"


def _topic_papers(axes: Axes, rows: Rows) -> str:
    years = Counter(str(row["year"] or "no year") for row in rows)
    kinds = Counter(row["kind"] or "no kind" for row in rows)
    by, counts = (
        ("year", sorted(years.items())) if len(years) > 1 else ("kind", kinds.most_common())
    )
    _bars(axes, counts, "Topic")
    return f"{rows.asked.values['name']}, by {by}"


def _timeline(axes: Axes, rows: Rows) -> str:
    years, asked = [row["year"] for row in rows], rows.asked.values
    colour = NODES[asked.get("type", "Paper")].colour
    bars = axes.bar(years, [row["percent"] for row in rows], 0.6, color=colour, ec=_INK, lw=0.4)
    axes.bar_label(bars, [f"{row['papers']:,}" for row in rows], padding=2, fontsize=8)
    axes.set_xticks(range(years[0], years[-1] + 1, 1 + (years[-1] - years[0]) // 10))
    axes.set_xlim(years[0] - 1, years[-1] + 1)
    axes.margins(y=0.12)
    axes.grid(axis="y")
    axes.set_xlabel("Year, with the number of papers above each bar")
    axes.set_ylabel("Share of the year's papers (%)")
    return str(asked["name"])


def _trends(axes: Axes, rows: Rows) -> str:
    shown, asked = _first(rows), rows.asked.values
    places = _list_down(axes, [row[rows.columns[0]] for row in shown])
    types = [row.get("type", "Topic") for row in shown]
    before, after = ([row[f"percent_{when}"] for row in shown] for when in ("before", "after"))
    colours = [NODES[name].colour for name in types]
    axes.hlines(places, before, after, colors=colours, lw=2)
    axes.scatter(before, places, 22, "white", edgecolors=_INK, lw=0.6, zorder=2, clip_on=False)
    axes.scatter(after, places, 34, colours, edgecolors=_INK, lw=0.6, zorder=3, clip_on=False)
    axes.set_xlim(left=0)
    axes.set_xlabel("Share of the year's papers (%)")
    kinds = [name for name in NODES if name in types] if len(set(types)) > 1 else []
    fills = {asked["from_year"]: "white", asked["to_year"]: _INK if kinds else colours[0]}
    keys = [
        Line2D([], [], ls="", marker="o", mfc=fill, mec=_INK, label=str(year))
        for year, fill in fills.items()
    ]
    keys += [Line2D([], [], color=NODES[name].colour, lw=3, label=name) for name in kinds]
    axes.figure.legend(
        handles=keys, loc="outside lower center", ncols=len(keys), handlelength=1, columnspacing=1
    )
    what = "Topics that" if "topic" in rows.columns else "What"
    change = "rose" if asked["rising"] else "fell"
    return f"{what} {change} most from {asked['from_year']} to {asked['to_year']}"


# Each draws, and gives the title.
_CHARTS: dict[str, Callable[[Axes, Rows], str]] = {
    "timeline": _timeline,
    "trends": _trends,
    **{f"top-{kind}": _ranking for kind in ("methods", "models", "benchmarks", "tasks", "metrics")},
    "topics": _ranking,
    "topic-papers": _topic_papers,
    "topic-trends": _trends,
}


def save_plot(rows: Rows, path: Path, force: bool) -> None:
    if rows.asked.question not in _CHARTS:
        raise UsageError(f"This answer has no plot. These questions do: {', '.join(_CHARTS)}.")
    if (ending := path.suffix.lower()) not in _METADATA:
        raise UsageError(f"{path}: a plot's name ends in {', '.join(_METADATA)}.")
    if not rows:
        raise KGError(
            " ".join(["The answer has no rows, so there is nothing to plot.", *rows.notes])
        )
    refuse_other_work(path, "plot", force)
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((_WIDTH, 3), layout="constrained")
        title = _CHARTS[rows.asked.question](figure.add_subplot(), rows)
        chosen = [str(value) for key in ("venue", "year") if (value := rows.asked.values.get(key))]
        title += f" ({' '.join(chosen)})" if chosen else ""
        figure.suptitle(textwrap.fill(printable(title), 70), fontsize=10)
        with replacing(path) as scratch:
            figure.savefig(scratch, format=ending[1:], dpi=300, metadata=_METADATA[ending])
