import pytest

from porteira.core.errors import PorteiraError
from porteira.core.state_files import StateFormat


def count_in(content):
    with StateFormat(2, "Fetch it again.").reading(content, "state.json") as fields:
        return fields["count"]


def test_an_older_format_is_read_and_a_newer_one_refused():
    assert count_in(StateFormat(1).encode({"count": 7})) == 7
    with pytest.raises(PorteiraError, match="newer Porteira"):
        count_in(StateFormat(3).encode({"count": 7}))


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"count": 7}', b'{"format_version": 2}', b"\xff"]
)
def test_a_damaged_file_is_named_with_its_remedy(content):
    with pytest.raises(PorteiraError, match=r"state\.json is damaged\. Fetch it again\."):
        count_in(content)
