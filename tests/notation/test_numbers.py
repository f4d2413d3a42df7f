import pytest

from tingpai.notation.numbers import read_total

TOTALS = {
    0: ["0", "零番", "〇", "zero faan"],
    2: ["两番", "兩台", "2점", "two points"],
    3: ["三番", " 3 番。", "삼점"],
    8: ["8", "８", "8 fan", "8FAN", "eight", "8 pts"],
    10: ["十", "一十番", "ten"],
    12: ["十二", "１２分", "십이점", "twelve tai"],
    24: ["二十四台", "廿四臺", "twenty-four", "Twenty Four fan"],
    40: ["四十", "forty"],
    100: ["一百番"],
    108: ["一百零八"],
    110: ["一百一十", "一百十"],
    332: ["三百三十二番"],
}
NO_TOTALS = ["", "番", "fan", "-3", "3.5", "8 8", "二四", "十十", "一百二", "三万", "²", "9" * 5000]


@pytest.mark.parametrize(("total", "texts"), TOTALS.items())
def test_a_total_is_read_however_it_is_typed(total, texts):
    assert [read_total(text) for text in texts] == [total] * len(texts)


def test_other_text_is_no_total():
    assert [read_total(text) for text in NO_TOTALS] == [None] * len(NO_TOTALS)
