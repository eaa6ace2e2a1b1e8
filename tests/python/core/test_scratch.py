import subprocess
import sys

from porteira.core.scratch import ScratchFolder
from porteira.warehouse.duck import require_unlocked, scratch_connection

SPILLING = """
import sys
from pathlib import Path
from porteira.core.scratch import ScratchFolder

with ScratchFolder(Path(sys.argv[1])) as folder:
    (folder / "spill").touch()
    print(flush=True)
    input()
"""


def test_spills_stay_while_their_command_lives_and_go_after_a_kill(home):
    def spills_after_another_command():
        with scratch_connection(home.settings):
            return list(home.path.glob("tmp/*/spill"))

    command = [sys.executable, "-c", SPILLING, home.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as running:
        running.stdout.readline()
        assert len(spills_after_another_command()) == 1
        running.kill()
    assert spills_after_another_command() == []
    assert list(home.path.glob("tmp/*")) == []


def test_one_command_may_have_several_folders_and_leaves_other_things_alone(tmp_path):
    (tmp_path / "tmp" / "download").mkdir(parents=True)
    (tmp_path / "tmp" / "export.lock").touch()
    with ScratchFolder(tmp_path) as first, ScratchFolder(tmp_path) as second:
        assert first.is_dir()
        assert second.is_dir()
    assert {path.name for path in tmp_path.glob("tmp/*")} == {"download", "export.lock"}


def test_a_build_clears_the_spills_of_a_killed_one(home):
    home.settings.build_spills.mkdir(parents=True)
    (home.settings.build_spills / "duckdb_temp_storage-0.tmp").touch()
    require_unlocked(home.settings)
    assert not home.settings.build_spills.exists()
