"""Why a pattern was not counted, and why a choice ranks where it does."""

from tingpai.locales.words import Words

SENTENCES: Words = {
    "why.part-of-another": (
        "{other} already covers it",
        "已计{other}，不再另计",
        "已計{other}，不再另計",
    ),
    "why.sets-already-combined": (
        "its sets ({tiles}) are already linked by other patterns",
        "{tiles} 已由其他番种组合过，只能套算一次",
        "{tiles} 已由其他番種組合過，只能套算一次",
    ),
    "why.other-waits": (
        "it needs a sole wait, and {tiles} would have completed the hand too",
        "必须独听，而 {tiles} 也能成和牌形",
        "必須獨聽，而 {tiles} 也能成和牌形",
    ),
    "why.pung-from-discard": (
        "the winning tile came from another player, so its pung is not concealed",
        "和的是别家的牌，所成的刻子不算暗刻",
        "和的是別家的牌，所成的刻子不算暗刻",
    ),
    "why.wrong-pair": (
        "these rules do not allow it with the pair {tiles}",
        "本规则下，不能用 {tiles} 作将",
        "本規則下，不能用 {tiles} 作將",
    ),
    "why.not-open-wait": ("it needs a two-sided wait", "必须是两面听", "必須是兩面聽"),
    "why.kong-opens-hand": (
        "under these rules a concealed kong ends concealment",
        "本规则下，暗杠之后不算门前清",
        "本規則下，暗槓之後不算門前清",
    ),
    "why.not-nine-sided": (
        "the hand did not wait on all nine ranks",
        "和牌之前不是九面听",
        "和牌之前不是九面聽",
    ),
    "why.other-reading": (
        "it needs the tiles split another way, which scores no more",
        "需要另一种拆法，而那样得分不会更高",
        "需要另一種拆法，而那樣得分不會更高",
    ),
}
