"""Parse the command line and run a command. `python3 course.py` also ends here."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from neuronbayes import __version__
from neuronbayes.cli import assign, exam, linters, scaffold
from neuronbayes.cli.environment import enter_clone, exec_python, find_course_directory
from neuronbayes.publish import node, site

# These need libraries that a plain `pip install` lacks, or are slow to import.
lazy from neuronbayes.publish.chromium import launch_chromium
lazy from neuronbayes.publish.notebooks import RefreshError, refresh_notebook
lazy from neuronbayes.publish.teaching.pdf import write_pdf
lazy from neuronbayes.validation.files import MAX_FILE_BYTES

MAX_TEST_WORKERS = 4
# Its overrides.json makes JupyterLab render the start page, instead of opening it in the editor.
JUPYTERLAB_SETTINGS_DIRECTORY = Path(__file__).with_name("jupyterlab_settings")
JUPYTER_CONNECTION_OPTION = (
    "--ServerApp.kernel_websocket_connection_class="
    "neuronbayes.cli.jupyter_connection.NoDelayConnection"
)


def serve_book(arguments: Namespace) -> None:
    """Build the book and serve it on this computer."""
    course_directory = find_course_directory()
    with site.create_server(course_directory / "_build" / "html", arguments.port) as server:
        site.build_site(course_directory)
        url = f"http://127.0.0.1:{server.server_port}/"
        print(f"\nThe book is at {url} (Ctrl+C stops it).", flush=True)
        server.serve_forever()


def build_book(_: Namespace) -> None:
    """Write the website to _build/html."""
    print(f"\nThe site is in {site.build_site(find_course_directory())}.")


def print_book(arguments: Namespace) -> None:
    """Build the book and print it as a PDF in _build."""
    course_directory = find_course_directory()
    name = "book.pdf" if arguments.edition == "student" else "book-teacher.pdf"
    output_path = site.build_site(course_directory).with_name(name)
    print("\nPrinting the book, which takes a minute or two.", flush=True)
    with launch_chromium() as browser:
        page_count = write_pdf(
            course_directory, output_path, browser, arguments.paper, arguments.edition
        )
    print(f"The book is in {output_path}: {page_count} pages.")


def start_jupyterlab(arguments: Namespace) -> None:
    """Open the notebooks in JupyterLab, which gets any further options."""
    os.chdir(find_course_directory() / "notebooks")
    root_options = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    # Jupyter silently drops a larger message, so the lab could not report an oversized upload.
    tornado_settings = {"websocket_max_message_size": 10 * MAX_FILE_BYTES}
    options = [
        f"--ServerApp.tornado_settings={tornado_settings}",
        JUPYTER_CONNECTION_OPTION,
        "--LabApp.default_url=/lab/tree/README.md",
        f"--LabApp.app_settings_dir={JUPYTERLAB_SETTINGS_DIRECTORY}",
        *root_options,
    ]
    exec_python("-m", "jupyterlab", *options, *arguments.extra_arguments)


def init_course(arguments: Namespace) -> None:
    """Copy the course into a directory of your own, overwriting nothing."""
    try:
        copied_count, existing_paths = scaffold.copy_course(arguments.directory)
    except OSError as error:
        sys.exit(f"The course could not be copied to {error.filename}: {error.strerror}.")
    print(f"Copied {copied_count} files to {arguments.directory}.")
    if existing_paths:
        print(f"Left {len(existing_paths)} that were there already, such as {existing_paths[0]}.")
    print("In that directory, run `neuronbayes lab` or `neuronbayes serve`.")


def find_chapter_paths(notebook_directory: Path, chapters: list[str]) -> list[Path]:
    """Return the notebooks that `chapters` names by number, stem or path; all if it is empty."""
    all_paths = sorted(notebook_directory.glob("*.ipynb"))
    paths = []
    for chapter in chapters:
        pattern = rf"0*{int(chapter)}-.*" if chapter.isdecimal() else re.escape(Path(chapter).stem)
        matches = [path for path in all_paths if re.fullmatch(pattern, path.stem)]
        if not matches:
            sys.exit(f"There is no chapter {chapter} in notebooks; name one as 7 or 07-update.")
        paths += matches
    return list(dict.fromkeys(paths)) or all_paths


def refresh_chapters(arguments: Namespace) -> None:
    """Rewrite the notebooks' exercises and stored outputs, keeping your answers and cells."""
    has_failed = False
    for path in find_chapter_paths(find_course_directory() / "notebooks", arguments.chapters):
        print(f"Running {path.name}", flush=True)
        try:
            refresh_notebook(path)
        except RefreshError as error:
            print(error, file=sys.stderr)
            has_failed = True
    sys.exit(int(has_failed))


def run_tests(arguments: Namespace) -> None:
    """Lint, check types and run every test; pytest gets any further options."""
    enter_clone()
    node.require_node()
    if not (linters.check_python() and linters.check_javascript()):
        sys.exit(1)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers already fill the cores
    worker_count = min(os.process_cpu_count() or 1, MAX_TEST_WORKERS)
    options = ["--nbval", "-n", worker_count, "--dist", "loadfile"]
    exec_python("-m", "pytest", *options, *arguments.extra_arguments)


def run_benchmarks(arguments: Namespace) -> None:
    """Time the labs, the models and the build; further arguments select benchmarks by name."""
    enter_clone()
    exec_python("-m", "tests.benchmarks", *arguments.extra_arguments)


def create_parser() -> ArgumentParser:
    parser = ArgumentParser("neuronbayes", description="Read, run and teach Weights of Evidence.")
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add_command(name: str, handler: Callable[[Namespace], object]) -> ArgumentParser:
        subparser = subparsers.add_parser(name, help=handler.__doc__, description=handler.__doc__)
        subparser.set_defaults(handler=handler)
        return subparser

    add_command("serve", serve_book).add_argument("--port", type=int, default=8000)
    add_command("build", build_book)
    pdf_parser = add_command("pdf", print_book)
    pdf_parser.add_argument("--paper", choices=["a4", "letter"], default="a4", type=str.lower)
    pdf_parser.add_argument("--edition", choices=["student", "teacher"], default="student")
    add_command("lab", start_jupyterlab)
    add_command("init", init_course).add_argument("directory", type=Path, metavar="DIR")
    assign.add_arguments(add_command("assign", assign.run))
    exam.add_arguments(add_command("exam", exam.run))
    add_command("refresh", refresh_chapters).add_argument(
        "chapters", nargs="*", help="such as 7 or 07-update; all by default"
    )
    add_command("test", run_tests)
    add_command("bench", run_benchmarks)
    return parser


def main() -> None:
    parser = create_parser()
    arguments, extra_arguments = parser.parse_known_args()
    if extra_arguments and arguments.handler not in (start_jupyterlab, run_tests, run_benchmarks):
        parser.error(f"unrecognized arguments: {' '.join(extra_arguments)}")
    arguments.extra_arguments = extra_arguments
    try:
        arguments.handler(arguments)
    except KeyboardInterrupt:
        sys.exit(130)
