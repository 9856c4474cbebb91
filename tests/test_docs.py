import re
from pathlib import Path

from tavern.conversation.exchange import EXCHANGES
from tavern.packs.sources import read_pack
from tests.games import Table, setup_for

DOCS = Path(__file__).parent.parent / "docs"


def test_the_guides_pack_plays(tmp_path):
    guide = (DOCS / "writing.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"`(mypack/\S+)`\n\n```\w+\n(.*?)```", guide, re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    table = Table(setup_for(packs=[read_pack(tmp_path / "mypack")]))
    assert table.sit_with("mab")[1].text.startswith("Mab. I keep bees")


def test_every_move_of_the_barkeeps_is_in_both_references():
    for page in ("grammar.md", "protocol.md"):
        text = (DOCS / page).read_text(encoding="utf-8")
        assert [name for name in EXCHANGES if not re.search(f"`{name}[`:]", text)] == []
