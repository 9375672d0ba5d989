import pytest

from puzzlemill.pipeline.editorial.bans.ban_file import read_ban_file
from puzzlemill.wordlists.errors import InputError

DEFAULT = "never-on-a-board"


def tiers(office, text):
    rulings, _ = read_ban_file(office.write("mine.csv", text), DEFAULT, "")
    return {ruling.word: ruling.tier for ruling in rulings}


@pytest.mark.parametrize(
    "text",
    [
        "word,reason,action\nzorb,A reader asked,allowed\nmoist,Complaints,\n",
        "Word;Action\nzorb;Allowed\nmoist;\n",
        "action,word\nallowed,zorb\n,moist\n",
        "term,why,decision,by,on\nzorb,Asked,allowed,Ann,Monday\nmoist,Complaints,,Bob,\n",
        "by,action,word\nAnn,allowed,zorb\nBob,,moist\n",
        "zorb,allowed\nmoist\n",
        ",zorb,allowed\n,moist,\n",
        "zorb,A reader asked,allowed\nmoist,Complaints,never on a board\n",
        "word,reason\nzorb,allowed\nmoist,Complaints\n",
        "word,tier,status\nzorb,,allowed\nmoist,never-on-a-board,allowed\n",
    ],
)
def test_a_column_of_tier_names_is_the_tier_whatever_its_header(office, text):
    assert tiers(office, text) == {"zorb": "allowed", "moist": DEFAULT}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word,reason,action\nzorb,,allowed\nmoist,,hide\n", "line 3: The action cannot be 'hide'"),
        ("word,reason,action\nzorb,,allow\n", "The action cannot be 'allow'"),
        ("word,reason,old,new\nzorb,,allowed,never-shown\n", "old and new give different tiers"),
        ("cat\n<<<<<<< HEAD\ndog\n=======\nemu\n>>>>>>> main\n", "line 2: a Git merge"),
    ],
)
def test_a_tier_is_never_guessed(office, text, cause):
    with pytest.raises(InputError, match=cause):
        tiers(office, text)


@pytest.mark.parametrize(
    "text",
    [
        "Details,,Values\nword,tier,reason\nzorb,allowed,\nmoist,,Complaints\n",
        "Details,Values\nWord,Tier\nZorb,Allowed\nMoist,Never on a board\n",
        "word,tier\n(text),-\nzorb,allowed\nmoist,\n",
        "term,action\nzorb,allowed\nTerm,Action\nmoist,never-on-a-board\n",
        "word,reason,tier\nzorb,Asked,allowed\nreason,word\nComplaints,moist\n",
        "word,reason\nmoist,Complaints\nword,tier,reason\nzorb,allowed,Asked\n",
        "Moist,never-on-a-board\nWord,Tier\nZorb,allowed\n",
    ],
)
def test_a_second_header_is_not_a_ruling_and_names_the_columns_below_it(office, text):
    assert tiers(office, text) == {"zorb": "allowed", "moist": DEFAULT}


def test_allowed_may_be_a_word_in_a_list(office):
    assert tiers(office, "cat\nallowed\n") == dict.fromkeys(["allowed", "cat"], DEFAULT)


def test_the_editors_own_file_may_have_such_a_column(office):
    office.write("editor/bans.csv", "word,reason,action\nzorb,Asked,allowed\n")
    office.ok("ban", "cat", "--yes")
    assert [ruling.tier for ruling in office.decisions.rulings] == ["allowed", DEFAULT]
