import tingpai as tp


def test_each_wait_has_its_tiles_left_and_both_totals():
    result = tp.waits("123m456p789s23sEE", seen="11s4s")
    rows = [(str(w.tile), w.left, w.discard_total, w.self_draw_total) for w in result.waits]
    assert rows == [("1s", 2, 11, 13), ("4s", 3, 10, 12)]
    assert (result.ready, result.wait_type) == (True, "open")


def test_a_wait_under_the_minimum_is_not_ready_and_its_mends_work():
    hand = tp.Hand.parse("[123m]456p678s99p23s")
    result = tp.waits(hand)
    assert (result.shanten, result.legal_shanten, result.ready) == (0, 1, False)
    assert result.mends
    for mend in result.mends:
        tiles = [*hand.tiles, *mend.missing]
        for tile in mend.spare:
            tiles.remove(tile)
        mended = tp.Hand(tiles, hand.melds)
        assert any(
            tp.score(mended, win=tile, self_drawn=drawn).legal
            for tile in mend.missing
            for drawn in (False, True)
        )


def test_three_visible_copies_make_the_last_one_legal():
    hand = "[123m]456p678s99p24s"
    assert not tp.waits(hand, seen="33s").ready
    assert tp.waits(hand, seen="333s").ready


def test_a_short_hand_gets_shape_answers_only():
    result = tp.waits("23sEE")
    assert (result.shanten, result.legal_shanten, result.needs_melds) == (0, None, True)
    assert [(str(w.tile), w.discard_total) for w in result.waits] == [("1s", None), ("4s", None)]


def test_before_a_discard_each_one_is_answered_best_first():
    result = tp.waits("123m456p9p23789sEE")
    assert (result.shanten, result.legal_shanten) == (0, 0)
    assert len(result.discards) == 13
    tile, best = next(iter(result.discards.items()))
    assert (str(tile), best.ready) == ("9p", True)
    assert tp.waits("123m456p789s23sEE4s").legal_shanten == -1
