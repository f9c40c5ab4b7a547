"""A sweep as one HTML file, which needs no network and runs no script."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import count
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

import hashlang
from hashlang.figures import save_png
from hashlang.files.atomic import write_text
from hashlang.workflow.comparing import table
from hashlang.workflow.comparing.charts import recovery_chart, score_chart
from hashlang.workflow.comparing.findings import PLOT, REPORT, Findings, described_failures
from hashlang.workflow.comparing.revisions import commit_of, git
from hashlang.workflow.comparing.runs import Token

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2127; background: #fff; max-width: 54rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem }
svg { width: 100%; min-width: 34rem; height: auto }
.wide { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; width: 100%; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #dde1e6; text-align: left; vertical-align: top;
  overflow-wrap: normal }
th[colspan] { background: #f3f5f7 }
.number { text-align: right; white-space: nowrap }
.chosen { background: #e5f2fa; font-weight: 600 }
.verdict, .warning { padding: .6rem 1rem; border-left: 4px solid #0072b2; background: #e5f2fa }
.warning { border-color: #d55e00; background: #fdf0e6; white-space: pre-line }
.note { color: #555; font-size: .9rem; margin: .3rem 0 }
code, pre { font: .85rem ui-monospace, monospace; white-space: pre-wrap; background: #f3f5f7; border-radius: 3px }
code { display: inline-block; margin: .1rem 0; padding: 0 .3rem; background: #e3e7ec; overflow-wrap: anywhere }
pre { padding: .7rem 1rem }
.ambiguous { color: #666; background: none; outline: 1px dashed #999; outline-offset: -1px }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_TITLE = "What hashing costs"


def write_report(findings: Findings) -> None:
    scores = score_chart(findings.choice)
    save_png(scores, PLOT)
    head = (
        f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{_TITLE}</title>'
        f"<style>{_STYLE}</style>"
    )
    sections = (_summary(findings), _scores(findings, scores), _recovery(findings), _tokens(findings), _how(findings))
    body = "\n".join(part for section in sections for part in section)
    write_text(REPORT, f'<!doctype html>\n<html lang="en"><head>{head}</head>\n<body>\n{body}\n</body></html>\n')


def _text(tag: str, text: str, kind: str = "") -> str:
    """The one way by which text enters the page."""
    attribute = kind and f' class="{kind}"'
    return f"<{tag}{attribute}>{escape(text)}</{tag}>"


def _summary(findings: Findings) -> Iterator[str]:
    yield _text("h1", f"{_TITLE} on {table.shown(Path(findings.settings['corpus.source']).name)}")
    yield _text("p", findings.choice.verdict(), "verdict")
    if findings.failures:
        yield _text("p", described_failures(findings.failures), "warning")
    if found := "\n".join(f"Warning: {warning}" for warning in findings.choice.warnings()):
        yield _text("p", found, "warning")
    yield _text(
        "p",
        "Hashing folds the tokens of a text into a fixed number of buckets, the width. A narrow model is small, but "
        "tokens that share a bucket can no longer be told apart. The same classifier was trained at each width, and "
        "once without hashing.",
    )


def _scores(findings: Findings, chart: Figure) -> Iterator[str]:
    choice, chosen = findings.choice, findings.choice.recommended
    yield _text("h2", "Score against width")
    yield _svg(chart, f"Validation {choice.metric.title} against width. The table below has the figures.")
    yield _text(
        "p",
        "A bar is the 95% interval of the difference from no hashing, on the same snippets. "
        "Where it does not reach the dashed line, the difference is more than noise.",
        "note",
    )
    yield _blocks(
        findings.header, findings.costs(), [own for series in choice.series.values() for own in series].index(chosen)
    )
    header, rivals = findings.rivals()
    if rivals:
        yield _blocks(header, rivals, choice.rivals.index(chosen))
    yield from (_text("p", sentence, "note") for sentence in findings.legend())


def _recovery(findings: Findings) -> Iterator[str]:
    if findings.choice.best_unhashed:
        yield _text("h2", "Tokens recovered against width")
        yield _svg(recovery_chart(findings.choice), "Recovered tokens against width. The table above has the figures.")
        yield _text(
            "p",
            "The unhashed model's most important tokens are taken as the truth. The control names the most frequent "
            "tokens, and needs no model: recovery tells something only above its dotted line.",
            "note",
        )


def _tokens(findings: Findings) -> Iterator[str]:
    def listed(tokens: Iterable[Token]) -> str:
        return " ".join(
            _text("code", table.shown(token.text), "ambiguous" if token.ambiguous else "") for token in tokens
        )

    chosen = findings.choice.recommended
    points = [point for point in (chosen, findings.choice.reference(chosen)) if point]
    header = ["label", *(f"width {point.width:,}" if point.width else "no hashing" for point in points)]
    rows = (
        _text("th", table.shown(label))
        + "".join(f"<td>{listed(point.result.label_tokens.get(label, ()))}</td>" for point in points)
        for label in chosen.score.labels
    )
    yield _text("h2", "Best tokens by label")
    yield _text(
        "p", f"For {chosen.series}, best first. A dashed token is ambiguous: its bucket mates may be the cause."
    )
    yield _table("".join(_text("th", name) for name in header), (f"<tr>{row}</tr>" for row in rows))


def _how(findings: Findings) -> Iterator[str]:
    chosen = findings.choice.recommended.experiment
    baseline = (findings.choice.best_unhashed or findings.choice.recommended).experiment
    changes = "" if git("diff", "--quiet", "HEAD") is not None else ", with uncommitted changes"
    yield _text("h2", "To repeat it")
    yield _text("p", f"With hashlang {hashlang.__version__}, on commit {(commit_of('HEAD') or '')[:10]}{changes}:")
    yield _text("pre", findings.command)
    yield _text("p", "To see the recommended model's test scores, and to adopt it:")
    yield _text("pre", f"python -m scripts.compare {baseline} {chosen}\ndvc exp apply {chosen}")
    settings = "\n".join(table.shown_settings({key: value}) for key, value in findings.settings.items())
    yield f"<details>{_text('summary', f'Settings of {chosen}')}{_text('pre', settings)}</details>"


def _blocks(header: Sequence[str], blocks: Sequence[table.Block], marked: int) -> str:
    """`marked` is the number of the row that stands out."""

    def cells(tag: str, row: Sequence[str]) -> str:
        kinds = ("number" if table.is_numeric(name) else "" for name in header)
        return "".join(_text(tag, cell, kind) for cell, kind in zip(row, kinds, strict=True))

    rows, numbers = [], count()
    for block in blocks:
        rows.append(f'<tr><th colspan="{len(header)}">{_text("span", block.title)}</th></tr>')
        rows += [
            ('<tr class="chosen">' if next(numbers) == marked else "<tr>") + f"{cells('td', row)}</tr>"
            for row in block.rows
        ]
    return _table(cells("th", header), rows)


def _table(header: str, rows: Iterable[str]) -> str:
    body = "\n".join(rows)
    return f'<div class="wide"><table><thead><tr>{header}</tr></thead><tbody>\n{body}\n</tbody></table></div>'


def _svg(figure: Figure, description: str) -> str:
    drawing = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "hashlang"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # the browser draws the text
        figure.savefig(drawing, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    # Inside HTML, the XML prologue and namespaces have no place.
    box, content = re.findall(r'<svg [^>]*(viewBox="[^"]*")[^>]*>(.*)', drawing.getvalue(), re.DOTALL)[0]
    return f'<div class="wide"><svg {box} role="img" aria-label="{escape(description)}">{content}</div>'
