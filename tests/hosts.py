"""The hosts that run the book in tests and benchmarks: the built site and JupyterLab."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from filelock import FileLock

from neuronbayes.cli.commands import JUPYTER_CONNECTION_OPTION
from neuronbayes.publish import site
from neuronbayes.publish.notebooks import KERNEL

ROOT = Path(__file__).parents[1]
LAB_CHAPTER_STEMS = sorted(
    path.stem for path in ROOT.glob("notebooks/*.ipynb") if b'"labs.' in path.read_bytes()
)
BUILD_TIMEOUT_SECONDS = 600
STARTUP_TIMEOUT_SECONDS = 120
# All xdist workers of one test run share this value.
RUN_ID = os.environ.get("PYTEST_XDIST_TESTRUNUID") or secrets.token_hex()


def wait_until(predicate, description, timeout_seconds=STARTUP_TIMEOUT_SECONDS):
    """Poll `predicate` until it is true; raise TimeoutError after `timeout_seconds`."""
    deadline = time.monotonic() + timeout_seconds
    while not predicate():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Timed out after {timeout_seconds} s waiting for {description}.")
        time.sleep(0.05)


def build_site(course_directory):
    """Build in a subprocess: Sphinx forks, which is unsafe in pytest's threaded workers."""
    script = "import pathlib, neuronbayes.publish.site as s; s.build_site(pathlib.Path.cwd())"
    result = subprocess.run(
        [sys.executable, "-c", script],
        cwd=course_directory,
        capture_output=True,
        text=True,
        check=False,
        timeout=BUILD_TIMEOUT_SECONDS,
    )
    if result.returncode:
        raise RuntimeError(result.stdout[-2000:] + result.stderr)
    return course_directory / "_build" / "html"


def get_site_directory():
    """Return NEURONBAYES_SITE if it is set; otherwise build the site, once per test run.

    The first caller builds under a file lock and records the outcome. Later callers, in any xdist
    worker, reuse the site or raise the recorded error without building again.
    """
    if directory := os.environ.get("NEURONBAYES_SITE"):
        return Path(directory).resolve()
    status_path = ROOT / "_build" / "test-site.json"
    status_path.parent.mkdir(exist_ok=True)
    with FileLock(status_path.with_suffix(".lock")):
        status = json.loads(status_path.read_bytes()) if status_path.exists() else {}
        if status.get("run_id") != RUN_ID:
            status = {"run_id": RUN_ID, "error": None}
            try:
                build_site(ROOT)
            except (RuntimeError, subprocess.TimeoutExpired) as error:
                status["error"] = str(error)
            status_path.write_text(json.dumps(status))
    if status["error"] is not None:
        raise RuntimeError(f"The site build failed:\n{status['error']}")
    return (ROOT / "_build" / "html").resolve()


@contextmanager
def serve_directory(directory):
    """Yield the URL of `directory`, served under a sub-path as on GitHub Pages."""
    with tempfile.TemporaryDirectory() as root:
        Path(root, "course").symlink_to(directory)
        with site.create_server(Path(root), 0) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}/course/"
            finally:
                server.shutdown()


def serve_built_site():
    return serve_directory(get_site_directory())


@contextmanager
def start_jupyterlab(directory, extra_options=(JUPYTER_CONNECTION_OPTION,)):
    """Run an isolated JupyterLab in `directory`; yield a function from notebook name to URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *("--ServerApp.port_retries=0", f"--IdentityProvider.token={token}"),
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.expose_app_in_browser=True",
        *extra_options,
    ]
    with tempfile.TemporaryDirectory() as home:
        overrides = {f"JUPYTER_{name}_DIR": home for name in ("CONFIG", "DATA", "RUNTIME")}
        with subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=directory,
            env=os.environ | overrides,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            try:
                wait_until(lambda: process.poll() is not None or _is_listening(port), "JupyterLab")
                assert process.poll() is None, f"JupyterLab exited with code {process.returncode}"
                yield lambda name: f"http://127.0.0.1:{port}/doc/tree/{name}?reset&token={token}"
            finally:
                process.terminate()


def run_notebook(page, get_notebook_url, directory, sources, name="test.ipynb"):
    """Write a notebook with one code cell per source, open it in JupyterLab and run all cells."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, directory / name)
    page.set_viewport_size({"width": 1400, "height": 2000})
    page.goto(get_notebook_url(name))
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=1000 * STARTUP_TIMEOUT_SECONDS)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
