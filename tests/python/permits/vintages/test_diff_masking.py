import pyarrow as pa
import pyarrow.parquet as pq

from support.home import Home


def test_a_diff_masks_a_cpf_that_lost_zeros_or_gained_them(tmp_path):
    sides = {tmp_path / "a.parquet": "1234567890", tmp_path / "b.parquet": "00011144477735"}
    for path, written in sides.items():
        pq.write_table(pa.table({"id": ["PA-A-1"], "origin_tax_number_raw": [written]}), path)
    shown = Home(tmp_path).run("gta", "diff", *sides).stdout
    assert "***.345.678-**" in shown
    assert "***.444.777-**" in shown
