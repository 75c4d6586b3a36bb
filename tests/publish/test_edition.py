"""The pages, slides, lesson plans and PDF of the custom edition in conftest.py."""

import gzip
import re
from urllib.parse import unquote, urlsplit

from pypdf import PdfReader

from neuronbayes.exercises import bank
from neuronbayes.publish.chromium import launch_chromium
from neuronbayes.publish.sphinx.downloads import NOTEBOOK_BRANCH, read_requirements
from neuronbayes.publish.teaching.pdf import write_pdf
from tests.browser.test_pages import Links
from tests.hosts import ROOT
from tests.publish.conftest import CHAPTER_STEM


def read_page(edition_directory, page_name):
    return (edition_directory / f"{page_name}.html").read_text(encoding="utf-8")


def test_slides_plans_and_downloads_reflect_the_edits(edition_directory):
    assert [path.stem for path in edition_directory.glob("slides/*")] == [CHAPTER_STEM]
    download_stems = {path.stem for path in edition_directory.glob("downloads/*.ipynb")}
    assert download_stems == {CHAPTER_STEM, "our fish"}
    plans = read_page(edition_directory, "book/plans")
    deck = read_page(edition_directory, f"slides/{CHAPTER_STEM}")
    assert "Our own question" in plans and "Our own question" in deck
    assert "Descent finds the same numbers" not in deck
    assert "Free time" in plans and "no lesson file yet" in plans and "<chips>" not in plans
    assert plans.index('id="fish-chips"') < plans.index('id="bayes-rule-is-a-neuron"')


def test_no_file_of_the_site_holds_the_private_bank(edition_directory):
    contents = [path.read_bytes() for path in edition_directory.rglob("*") if path.is_file()]
    packs = [gzip.decompress(content) for content in contents if content.startswith(b"\x1f\x8b")]
    published_id = bank.get_chapter_index()[CHAPTER_STEM][0].encode()
    assert any(published_id in pack for pack in packs)
    assert not any(b"zebra-stripes" in content for content in [*contents, *packs])


def test_every_relative_link_resolves(edition_directory):
    for page_path in edition_directory.rglob("*.html"):
        for url in map(urlsplit, Links(page_path).targets):
            if url.path and not url.scheme:
                assert (page_path.parent / unquote(url.path)).is_file(), (page_path, url)


def test_sidebar_has_a_progress_counter_per_chapter_and_levelled_captions(edition_directory):
    for page_name in ("book/plans", f"notebooks/{CHAPTER_STEM}", "search"):
        page = read_page(edition_directory, page_name)
        stems = re.findall(r'<span data-progress-chapter="(.*?)"></span></a>', page)
        assert stems == ["our fish", CHAPTER_STEM]
        assert 'role="heading" aria-level="2"><span class="caption-text">Ours<' in page


def test_each_formula_takes_the_punctuation_that_follows_it(edition_directory):
    page = read_page(edition_directory, "notebooks/our fish")
    assert re.findall(r'class="wb-punctuation">(.*?)<', page) == [",", ",", "."]
    assert not re.search(r"</span>[,.]", page[page.index("Take ") :])


def test_repeated_lab_in_a_deck_has_its_own_settings_and_ids(edition_directory):
    deck = read_page(edition_directory, f"slides/{CHAPTER_STEM}")
    assert re.findall(r'id="(lab-bayes-neuron[-\d]*)-prior"[^>]* value="(.*?)"', deck) == [
        ("lab-bayes-neuron", "0.25"),
        ("lab-bayes-neuron-2", "0.25"),
        ("lab-bayes-neuron-3", "0.75"),
    ]


def test_colab_and_binder_links_use_the_branch_that_the_workflow_pushes(edition_directory):
    page = read_page(edition_directory, f"notebooks/{CHAPTER_STEM}")
    filename = f"{CHAPTER_STEM}.ipynb"
    assert f'href="../downloads/{filename}" download>' in page
    assert f"colab.research.google.com/github/owner/name/blob/{NOTEBOOK_BRANCH}/{filename}" in page
    assert f"mybinder.org/v2/gh/owner/name/{NOTEBOOK_BRANCH}?labpath={filename}" in page
    assert f"origin {NOTEBOOK_BRANCH}" in (ROOT / ".github/workflows/publish.yml").read_text()
    downloads = edition_directory / "downloads"
    assert (downloads / "requirements.txt").read_text().splitlines() == read_requirements()
    assert (downloads / "runtime.txt").read_text() == "python-3.14\n"


def test_pdf_has_contents_bookmarks_links_static_labs_and_solutions(edition_directory, tmp_path):
    with launch_chromium() as browser:
        write_pdf(edition_directory.parents[1], tmp_path / "book.pdf", browser)
        write_pdf(edition_directory.parents[1], tmp_path / "all.pdf", browser, edition="teacher")
    teacher_text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "all.pdf").pages)
    assert re.search(r"settle it\s*\(Prior, P\(spam\): 0\.75\)", teacher_text)
    reader = PdfReader(tmp_path / "book.pdf")
    pages = [" ".join(page.extract_text().replace("ʼ", "’").split()) for page in reader.pages]

    front, part, children, solutions, _ = reader.outline
    bookmarks = [front, *(child for child in children if not isinstance(child, list)), solutions]
    titles = [
        "Front",
        "Fish & <chips>",
        "14. Bayes’ rule is a neuron",
        "Hints and solutions",
    ]
    assert part.title == "Ours" and [bookmark.title for bookmark in bookmarks] == titles
    starts = [reader.get_destination_page_number(bookmark) for bookmark in bookmarks]
    for title, start in zip(titles, starts, strict=True):
        assert f"{title} {start + 1}" in pages[1]
        assert re.match(rf"{start + 1}\s?{re.escape(title)}", pages[start])  # the page footer

    chapter, appendix = " ".join(pages[starts[2] : starts[3]]), " ".join(pages[starts[3] :])
    assert "The likelihoods set the weights" in chapter  # the sentence of the lab's frame
    assert re.search(r"Mostly spam\. .*: 0\.75", chapter) and "Put it to" not in " ".join(pages)
    assert not re.search(r"\\frac|\\ln|\$|Start again|Hint 1", chapter) and "Hint 1" in appendix
    assert re.search(r"Answer [A-D]\.", appendix)
    project = " ".join(pages[starts[1] : starts[2]])
    solution_page_number = int(re.search(r"Solution, page (\d+)", project)[1])
    assert "train_neuron" not in project and "def train_neuron" in pages[solution_page_number - 1]
    references = re.findall(r"(14\.\d) [^.]*?Solution, page (\d+)", chapter)
    assert len(references) >= 6
    assert all(label in pages[int(page_number) - 1] for label, page_number in references)

    links = [item.get_object() for page in reader.pages for item in page.get("/Annots", [])]
    # Further reading links to other sites. A link to the local server has no /Dest, and fails.
    links = [link for link in links if "/A" not in link or "127.0.0.1" in link["/A"]["/URI"]]
    assert len(links) > 20 and all(link["/Dest"] in reader.named_destinations for link in links)
