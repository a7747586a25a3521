import pytest

from tabard.storage.errors import FileError
from tabard.storage.packs import shipped_library
from tabard.storage.user_packs import UserPacks
from tests.support.sheets import example


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("skill = [\n{name = }]", "line 2"),
        ('[[skill]]\nname = "A"\ncost = "x"', "skill[0].cost"),
        ("skill = 3", "list of tables"),
    ],
)
def test_a_broken_pack_is_reported_and_never_written_over(tmp_path, text, cause):
    (folder := tmp_path / "dragonnet").mkdir()
    (folder / "My library.toml").write_text(text)
    (folder / "Other.toml").write_text('[[skill]]\nname = "Whistling"')
    packs = UserPacks(tmp_path)
    assert "Whistling" in [entry.name for entry in packs.library("dragonnet")]
    assert "Whistling" not in [entry.name for entry in shipped_library("dragonnet")]
    assert cause in packs.problems[0]
    with pytest.raises(FileError):
        packs.keep("dragonnet", example("neila").skills[0])
    assert (folder / "My library.toml").read_text() == text
