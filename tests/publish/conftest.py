"""One small custom edition, built once for all of these tests."""

import shutil

import nbformat
import pytest
import yaml
from filelock import FileLock

from neuronbayes.publish.notebooks import KERNEL
from tests.cli.test_exam import PRIVATE_EXERCISE
from tests.hosts import ROOT, build_site

CHAPTER_STEM = "14-bayes-is-a-neuron"


def write_edition(course_directory):
    """Write a course with one edited chapter, and one added chapter that has no lesson file."""
    for name in ("lessons", "notebooks"):
        shutil.copytree(ROOT / name, course_directory / name, dirs_exist_ok=True)
    (course_directory / "book").mkdir(exist_ok=True)
    (course_directory / "book/front.md").write_text("# Front\n\n```{deck-list}\n```\n")
    (course_directory / "book/plans.md").write_text("# Plans\n\n```{lesson-plans}\n```\n")
    (course_directory / "private/bank").mkdir(parents=True, exist_ok=True)
    (course_directory / f"private/bank/{CHAPTER_STEM}.toml").write_text(PRIVATE_EXERCISE)
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    config["repository"]["url"] = "https://github.com/owner/name.git"
    (course_directory / "_config.yml").write_text(yaml.safe_dump(config))

    edited_path = course_directory / "notebooks" / f"{CHAPTER_STEM}.ipynb"
    source = edited_path.read_text(encoding="utf-8").replace("slide-descent", "other-tag")
    source = source.replace("The spammers get busy", "Our own question")
    edited_path.write_text(source, encoding="utf-8")
    with (course_directory / "lessons" / f"{CHAPTER_STEM}.yml").open("a", encoding="utf-8") as file:
        file.write("  - {title: Again, notes: N, lab: bayes-neuron, settings: {prior: 0.75}}")

    markdown = f"# Fish & \\<chips>\n\nSee [14]({edited_path.name}).\n\nTake $a$, $b$, $c$."
    project = nbformat.read(ROOT / "notebooks" / "project-1.ipynb", as_version=4)
    cells = [nbformat.v4.new_markdown_cell(markdown), project.cells[-1]]  # its worked solution
    added_notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(added_notebook, course_directory / "notebooks" / "our fish.ipynb")

    files = ["notebooks/our fish.ipynb", f"notebooks/{CHAPTER_STEM}"]
    parts = [
        {"caption": "Ours", "chapters": [{"file": file} for file in files]},
        {"caption": "Teaching notes", "chapters": [{"file": "book/plans"}]},
    ]
    toc = {"format": "jb-book", "root": "book/front", "parts": parts}
    (course_directory / "_toc.yml").write_text(yaml.safe_dump(toc))


@pytest.fixture(scope="session")
def edition_directory(tmp_path_factory, worker_id):
    """The edition's built site, shared between xdist workers."""
    base_directory = tmp_path_factory.getbasetemp()
    shared_directory = base_directory if worker_id == "master" else base_directory.parent
    course_directory = shared_directory / "edition"
    html_directory = course_directory / "_build" / "html"
    with FileLock(shared_directory / "edition.lock"):
        if not html_directory.exists():
            write_edition(course_directory)
            build_site(course_directory)
    return html_directory
