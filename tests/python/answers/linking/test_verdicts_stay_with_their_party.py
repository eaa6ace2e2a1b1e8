import shutil
from datetime import date

import pytest

from porteira.answers.review import import_verdicts
from porteira.answers.screen import screen_file
from porteira.formats.spreadsheet import write_table
from porteira.present.screening_files import hits_table
from porteira.sample.lists import layouts
from porteira.sample.lists.cast import Party
from porteira.sample.lists.folders import write_files
from porteira.sample.lists.portal import sanction
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.steps import Job, accept_unchecked
from support.home import PROJECT
from support.screened import RELEASE_DAY, screen

pytestmark = pytest.mark.xdist_group("linked")

JUDGED, OTHER = "Reu Inventado Sem Documento", "Reu Inventado Sem Documentos"


def test_verdicts_stay_when_an_earlier_release_takes_the_key(linked_home, tmp_path):
    home = linked_home.copy_to(tmp_path / "home")
    (given := tmp_path / "given.csv").write_text(f"nome\n{JUDGED}\n")
    write_table(
        tmp_path / "hits.csv", hits_table(screen_file(home.settings, given, on=RELEASE_DAY))
    )
    ids = [line.split(",")[0] for line in (tmp_path / "hits.csv").read_text("utf-8").splitlines()]
    ids += [
        row[0] for row in home.rows("select link_id from linking.links where right_id = 'ceis:6'")
    ]
    verdicts = tmp_path / "verdicts.csv"
    verdicts.write_text("link_id,verdict\n" + "".join(f"{each},accept\n" for each in ids[1:]))
    with pytest.MonkeyPatch.context() as patch:
        # One build, after the release is loaded, is enough.
        patch.setattr("porteira.builds.ledger.build", lambda *_, **__: [])
        import_verdicts(home.settings, verdicts, "First desk")

    # The fixture's rows were written straight into `raw`, and are no release that history keeps.
    shutil.rmtree(home.path / "raw" / "ceis")
    for day, name in (RELEASE_DAY, JUDGED), (date(2026, 6, 1), OTHER):
        files = layouts.CEIS.file([sanction(6, Party("", name), "01/01/2020")], day)
        folder = write_files(tmp_path / str(day), files, day)
        accept_unchecked(home.path, Job(load_sources(PROJECT)["ceis"], folder))
    [row] = screen(home, tmp_path, given.read_text())

    assert home.rows(
        "select distinct right_id = 'ceis:6', upper(right_name), verdict from linking.links "
        "where right_id like 'ceis:6%' order by 1"
    ) == [(False, JUDGED.upper(), "accepted")]
    assert "accepted by First desk" in row["ceis_evidence"]
    [earlier] = screen(home, tmp_path, given.read_text(), on=date(2026, 6, 1))
    assert OTHER.upper() in earlier["ceis_evidence"]
    assert earlier["ceis_evidence"].count("accepted") == 1
