"""What the site takes from outside docs/: the root's pages, the files that pages link to, and the demo.

So a link is written once, and works both in the repository and in the site.
"""

import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

_ROOT = Path(__file__).resolve().parents[1]
_DEMO = _ROOT / "build/site"  # from `make site`, which needs Node
_ROOT_PAGES = {"README.md": "overview.md", "CHANGELOG.md": "changelog.md", "CONTRIBUTING.md": "contributing.md"}
_RELATIVE_LINK = re.compile(r"(?<=\]\()[\w./-]+(?=[#)])")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    def add(source: Path, address: str) -> None:
        if source.is_file() and address not in files.src_uris:
            files.append(File.generated(config, address, abs_src_path=str(source), inclusion=InclusionLevel.NOT_IN_NAV))

    for name, address in _ROOT_PAGES.items():
        add(_ROOT / name, address)
    for page in files.documentation_pages():
        for link in _RELATIVE_LINK.findall(page.content_string):
            add(_ROOT / _target(page, link), _address(_target(page, link)))
    for path in _DEMO.rglob("*"):
        add(path, f"demo/{path.relative_to(_DEMO).as_posix()}")
    if _DEMO.is_dir():
        config["nav"][0]["Start"].append({"Try the detector": "demo/index.html"})
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    def relink(link: re.Match[str]) -> str:
        target = _target(page.file, link[0])
        if not (_ROOT / target).is_file():
            return link[0]  # a broken link, which MkDocs reports, or part of an example
        return posixpath.relpath(_address(target), posixpath.dirname(page.file.src_uri) or ".")

    return _RELATIVE_LINK.sub(relink, markdown)


def _target(page: File, link: str) -> str:
    """From the root of the repository."""
    return posixpath.normpath((Path(str(page.abs_src_path)).parent.relative_to(_ROOT) / link).as_posix())


def _address(target: str) -> str:
    return _ROOT_PAGES.get(target, target.removeprefix("docs/"))
