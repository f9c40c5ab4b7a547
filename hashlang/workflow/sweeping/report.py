"""A sweep as one HTML file, which needs no network and runs no script."""

import io
from importlib.resources import files
from pathlib import PurePath

import matplotlib
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from matplotlib.figure import Figure

import hashlang
from hashlang.figures import write_figure
from hashlang.files.atomic import replacing, write_text
from hashlang.recovery import display
from hashlang.workflow.comparing.table import shown
from hashlang.workflow.sweeping.charts import recovery_chart, score_chart
from hashlang.workflow.sweeping.findings import PLOT, REPORT, Findings, described_failures

_PLOT_DPI = 150


def write_report(findings: Findings, command: str) -> None:
    """`command` repeats the sweep."""
    choice, chosen = findings.choice, findings.choice.recommended
    scores = score_chart(choice)
    with replacing(PLOT) as stream:
        write_figure(scores, stream, format="png", dpi=_PLOT_DPI, metadata={"Software": None})
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"shown": shown, "word": display.shown}
    page = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8")).render(
        findings=findings,
        chosen=chosen,
        unhashed=choice.unhashed(chosen),
        failures=described_failures(findings.failures),
        score_chart=_svg(scores),
        recovery_chart=_svg(recovery_chart(choice)),
        corpus=PurePath(chosen.trial.settings["corpus.source"]).name,
        command=command,
        version=hashlang.__version__,
    )
    # The report is handed on, and where a corpus lies is nobody else's business.
    for source in {PurePath(point.trial.settings["corpus.source"]) for point in choice.points}:
        if source.is_absolute() or ".." in source.parts:
            page = page.replace(Markup.escape(shown(str(source))), Markup.escape(shown(source.name)))
    write_text(REPORT, page)


def _svg(figure: Figure) -> Markup:
    drawing = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "hashlang"}):
        write_figure(figure, drawing, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    # Inside HTML, the XML prologue and namespaces have no place.
    content = drawing.getvalue().decode().partition("<svg ")[2].partition(">")[2]
    width, height = figure.get_size_inches() * 72
    return Markup(f'<svg viewBox="0 0 {width:g} {height:g}">{content}')
