import importlib
from pathlib import Path


def test_a_bundle_has_the_gpl_beside_qts_lgpl(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "packaging")
    licenses = importlib.import_module("licenses")
    (tmp_path / "data").mkdir()
    for name in ("AGPL-3.0", "GPL-2.0", "GPL-3.0", "LGPL-3.0"):
        (tmp_path / "data" / f"{name}.txt").write_text(name)
    monkeypatch.setattr(licenses.resources, "files", lambda _: tmp_path)
    texts = licenses._standard_texts(licenses._REMARKS["pyside6_essentials"])
    assert [text for _, text in texts] == ["GPL-3.0", "LGPL-3.0"]
