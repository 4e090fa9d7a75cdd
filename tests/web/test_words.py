from bot.atproto.account_problems import Trouble
from bot.atproto.oauth.errors import Fault
from bot.text.plain.network import TROUBLES
from bot.text.sign_in import FAULTS


def test_every_trouble_has_a_cause_and_a_remedy():
    assert set(TROUBLES) == set(Trouble)


def test_every_fault_of_a_sign_in_has_words():
    assert set(FAULTS) == set(Fault)
