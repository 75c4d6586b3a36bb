"""The whole book as one PDF: the built site's pages, concatenated and printed by Chromium."""

import io
import threading
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from playwright.sync_api import Browser, Page
from pypdf import PdfReader, PdfWriter

from neuronbayes.exercises import bank
from neuronbayes.publish import cache, node, site
from neuronbayes.publish.teaching.printed_labs import render_discussed_frames

_ASSET_DIRECTORY = node.WEB / "pdf"
type ContentsEntry = dict[str, Any]  # `id`, `title` and zero-based `level`


def write_pdf(
    course_directory: Path,
    output_path: Path,
    browser: Browser,
    paper: str = "A4",
    edition: str = "student",
) -> int:
    """Print a course's built site as one PDF, with page numbers in its contents and with bookmarks.

    Args:
        course_directory: A course that `site.build_site` has built.
        output_path: The PDF file to write.
        browser: A running Chromium.
        paper: A CSS page size, such as `A4` or `letter`.
        edition: `student` omits each part whose caption starts with "Teach"; `teacher` has all.

    Returns:
        The page count.
    """
    site_directory = course_directory / "_build" / "html"
    options = {
        "letters": _get_choice_answers(),
        "omittedPart": "Teach" if edition == "student" else None,
        "labFrames": {
            f"notebooks-{path.stem}--lab-{name}": html
            for path in site_directory.glob("downloads/*.ipynb")
            for name, html in render_discussed_frames(course_directory, path.stem).items()
        },
    }
    with site.create_server(site_directory, 0) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            site_url = f"http://127.0.0.1:{server.server_port}/"
            book = _concatenate_pages(page, site_url, paper, options)
            # Page numbers are known only after pagination, so printing takes two passes.
            page_numbers = _get_page_numbers(_print_to_pdf(page, tagged=False))
            page.evaluate("(numbers) => printedBook.number(numbers)", page_numbers)
            reader = _print_to_pdf(page, tagged=True)
        finally:
            server.shutdown()
    writer = PdfWriter(reader, incremental=True)
    _add_bookmarks(writer, book["entries"], _get_page_numbers(reader))
    writer.add_metadata({"/Title": book["title"]})
    writer.page_mode = "/UseOutlines"
    buffer = io.BytesIO()
    writer.write(buffer)
    cache.write_atomically(output_path, buffer.getvalue())
    return len(writer.pages)


def _concatenate_pages(page: Page, site_url: str, paper: str, options: object) -> dict[str, Any]:
    """Load the whole site into `page`, and return the book's `title` and contents `entries`."""
    page.route("**/*.js", lambda route: route.abort())  # keeps labs and exercises static
    page.emulate_media(media="print")
    page.goto(site_url, wait_until="commit")
    page.wait_for_url("**/*.html")  # the index redirects to the root document
    page.add_style_tag(path=_ASSET_DIRECTORY / "book.css")
    page.add_style_tag(content=f"@page {{ size: {paper}; }}")
    bundle_directory = cache.CACHE_DIRECTORY / "pdf"
    names = node.bundle_assets(
        {"book": _ASSET_DIRECTORY / "book.js"}, bundle_directory, splitting=False
    )
    page.add_script_tag(path=bundle_directory / names["book"], type="module")
    page.wait_for_function("window.printedBook")
    return dict(page.evaluate("(options) => printedBook.join(options)", options))


def _get_choice_answers() -> dict[str, str]:
    """Return the correct letter of each multiple-choice exercise, by exercise id."""
    return {
        exercise.id: exercise.answer
        for stem in bank.get_chapter_index()
        for exercise in bank.get_chapter_exercises(stem)
        if exercise.kind == "choice"
    }


def _print_to_pdf(page: Page, tagged: bool) -> PdfReader:
    return PdfReader(
        io.BytesIO(page.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged))
    )


def _get_page_numbers(reader: PdfReader) -> dict[str, int]:
    """Return the one-based page number of each link target, by element id."""
    return {
        unquote(name.removeprefix("/")): (reader.get_destination_page_number(destination) or 0) + 1
        for name, destination in reader.named_destinations.items()
    }


def _add_bookmarks(
    writer: PdfWriter, entries: list[ContentsEntry], page_numbers: dict[str, int]
) -> None:
    parents: list[Any] = [None]
    for entry in entries:
        del parents[entry["level"] + 1 :]
        bookmark = writer.add_outline_item(
            title=entry["title"],
            page_number=page_numbers[entry["id"]] - 1,
            parent=parents[-1],
            is_open=entry["level"] == 0,
        )
        parents.append(bookmark)
