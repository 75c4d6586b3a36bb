"""The chapters of this edition, in table-of-contents order, each with its lesson file."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.matching import patfilter

from neuronbayes.publish.teaching.lessons import Lesson, read_lesson

LAB_CALL = re.compile(r"^labs\.(\w+)\(", re.M)


@dataclass(frozen=True, eq=False)
class Chapter:
    """A notebook in the table of contents.

    Attributes:
        part: The caption of the part that contains the chapter.
        predictions: The Markdown of the "Predict" question before each lab, by lab name.
        lesson: The contents of `lesson_path`, or None if that file does not exist.
    """

    docname: str
    path: Path
    title: str
    part: str
    predictions: dict[str, str]
    lesson_path: Path
    lesson: Lesson | None

    @property
    def stem(self) -> str:
        return self.path.stem

    @property
    def deck_page_name(self) -> str:
        return f"slides/{self.stem}"

    @property
    def download_path(self) -> str:
        return f"downloads/{self.path.name}"


def read_cells(path: Path) -> list[tuple[str, str]]:
    """Return the type and the source of each cell of a notebook."""
    return [(c["cell_type"], "".join(c["source"])) for c in json.loads(path.read_bytes())["cells"]]


@lru_cache(maxsize=1)
def read_chapters(app: Sphinx) -> dict[str, Chapter]:
    """Return every notebook in the table of contents, by docname."""
    chapters = {}
    for docname, part in _walk_toc(app, app.config.external_site_map.root.docname, ""):
        path = Path(app.env.doc2path(docname))
        if path.suffix == ".ipynb":
            cells = read_cells(path)
            prose = "\n".join(source for cell_type, source in cells if cell_type == "markdown")
            title = heading[1] if (heading := re.search(r"^# (.+)", prose, re.M)) else path.stem
            lesson_path = Path(app.srcdir, "lessons", f"{path.stem}.yml")
            lesson = read_lesson(lesson_path) if lesson_path.exists() else None
            predictions = _extract_predictions(cells)
            chapters[docname] = Chapter(
                docname, path, title, part, predictions, lesson_path, lesson
            )
    return chapters


def _walk_toc(app: Sphinx, entry: str, part: str) -> Iterator[tuple[str, str]]:
    """Yield the docname and part caption of a `_toc.yml` entry and of its descendants."""
    docname = app.project.path2doc(entry) or entry
    if docname in app.env.found_docs:
        yield docname, part
    document = app.config.external_site_map.get(entry)
    for subtree in document.subtrees if document else []:
        globs = subtree.globs()
        for item in (item for item in subtree.items if isinstance(item, str)):
            for child in sorted(patfilter(app.env.found_docs, item)) if item in globs else [item]:
                yield from _walk_toc(app, child, subtree.caption or part)


def _extract_predictions(cells: list[tuple[str, str]]) -> dict[str, str]:
    questions: dict[str, str] = {}
    pending_question = ""
    for _, source in cells:
        if quote := re.search(r"^> \*\*Predict\.?\*\*(.*(?:\n>.*)*)", source, re.M):
            # Link targets are relative to `notebooks/`, so only the link text is kept.
            markdown = quote[1].replace("\n>", "\n")
            pending_question = re.sub(r"\[([^\]]*)\]\(\S+?\)", r"\1", markdown).strip()
        elif pending_question and (call := LAB_CALL.search(source)):
            questions.setdefault(call[1].replace("_", "-"), pending_question)
            pending_question = ""
    return questions
