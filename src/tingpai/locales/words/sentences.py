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
    "why.not-on-discard": (
        "these rules deny it to a self-drawn win",
        "本规则下，自摸不计",
        "本規則下，自摸不計",
    ),
    "why.not-exposed": (
        "these rules deny it to a concealed hand",
        "本规则下，门前清不计",
        "本規則下，門前清不計",
    ),
    "why.has-flowers": (
        "these rules deny it to a hand with flowers",
        "本规则下，有花牌不计",
        "本規則下，有花牌不計",
    ),
    # A reason with a target takes its ".target" form, where it has one.
    "reason.win": ("wins now, for {total}", "现在就能和牌，{total}", "現在就能和牌，{total}"),
    "reason.ready": (
        "ready to win on {tiles}, with {outs} tile<s> left",
        "听 {tiles}，还剩 {outs} 张",
        "聽 {tiles}，還剩 {outs} 張",
    ),
    "reason.ready-self-draw": (
        "ready on {tiles}, with {outs} tile<s> left, but only a self-draw reaches the minimum",
        "听 {tiles}，还剩 {outs} 张，但只有自摸才够起和",
        "聽 {tiles}，還剩 {outs} 張，但只有自摸才夠起和",
    ),
    "reason.ready-barred": (
        "waits on {tiles}, with {outs} tile<s> left",
        "等 {tiles}，还剩 {outs} 张",
        "等 {tiles}，還剩 {outs} 張",
    ),
    "bar.own-discard": (
        "{statement}; with {own} among your discards, only a self-draw can win on {tiles}",
        "{statement}；自己打过 {own}，{tiles} 只能自摸，不能点和",
        "{statement}；自己打過 {own}，{tiles} 只能自摸，不能點和",
    ),
    "bar.passed-win": (
        "{statement}; you have passed a win, "
        "so you cannot win until you discard a tile that would not have won",
        "{statement}；已经过水，要先打出一张不能和的牌才可以和",
        "{statement}；已經過水，要先打出一張不能和的牌才可以和",
    ),
    "reason.most-ways": (
        "keeps the most ways to a legal win",
        "保留的和牌路线最多",
        "保留的和牌路線最多",
    ),
    "reason.most-ways.target": (
        "keeps the most ways to a legal win, led by {target}",
        "保留的和牌路线最多，以{target}为主",
        "保留的和牌路線最多，以{target}為主",
    ),
    "reason.with-outs": (
        "{reason}, with {outs} tile<s> to bring one closer",
        "{reason}，有效进张 {outs} 张",
        "{reason}，有效進張 {outs} 張",
    ),
    "reason.worth-more": (
        "another choice wins more often, but this one pays more",
        "另有打法和牌率更高，但这样得分更多",
        "另有打法和牌率更高，但這樣得分更多",
    ),
    "reason.worth-more.target": (
        "another choice wins more often, but {target} pays more",
        "另有打法和牌率更高，但{target}得分更多",
        "另有打法和牌率更高，但{target}得分更多",
    ),
    "reason.claim-advances": (
        "the claim makes a legal win likelier",
        "要这张牌更容易和牌",
        "要這張牌更容易和牌",
    ),
    "reason.claim-advances.target": (
        "the claim helps toward {target}",
        "要这张牌有利于做{target}",
        "要這張牌有利於做{target}",
    ),
    "reason.pass-keeps": (
        "a claim would cost more ways to win than it gains",
        "吃碰失去的和牌路线比得到的多",
        "吃碰失去的和牌路線比得到的多",
    ),
    "reason.pass-keeps.target": (
        "a claim would cost more ways to win than it gains; {target} leads",
        "吃碰失去的和牌路线比得到的多，目前以{target}为主",
        "吃碰失去的和牌路線比得到的多，目前以{target}為主",
    ),
    "reason.kong-is-free": (
        "the kong costs little, and draws an extra tile",
        "开杠几乎没有损失，还能多摸一张",
        "開槓幾乎沒有損失，還能多摸一張",
    ),
    "reason.declare": (
        "ready on {tiles}, and declaring it earns a bonus",
        "听 {tiles}，报听可得附加分",
        "聽 {tiles}，報聽可得附加分",
    ),
    "reason.safer": (
        "plays safe: {tiles} would suit the hand better, but deals in {chance} of the time, "
        "most likely to {seat}",
        "以防守为先：打 {tiles} 对手牌更有利，但点炮率为 {chance}，{seat}家最危险",
        "以防守為先：打 {tiles} 對手牌更有利，但放銃率為 {chance}，{seat}家最危險",
    ),
    "reason.more-room": (
        "leaves the most room to improve toward a win",
        "手牌改良的余地最大",
        "手牌改良的餘地最大",
    ),
    "reason.more-room.target": (
        "leaves the most room to improve toward a win, led for now by {target}",
        "手牌改良的余地最大，目前以{target}为主",
        "手牌改良的餘地最大，目前以{target}為主",
    ),
    "reason.dangerous": (
        "{tiles} deals in {chance} of the time, most likely to {seat}, at a cost of about {cost}",
        "{tiles} 的点炮率为 {chance}，{seat}家最危险，点炮约失 {cost} 分",
        "{tiles} 的放銃率為 {chance}，{seat}家最危險，放銃約失 {cost} 分",
    ),
    "reason.less-room": (
        "keeps the nearest wins but leaves less room to improve, "
        "with {ratio} of the best choice's win chance",
        "保留了最近的和牌路线，但改良余地较小，和牌率为最佳选择的 {ratio}",
        "保留了最近的和牌路線，但改良餘地較小，和牌率為最佳選擇的 {ratio}",
    ),
    "reason.as-good": ("about as good as the best", "与最佳选择相差无几", "與最佳選擇相差無幾"),
    "reason.slower": (
        "further from a legal win, with {ratio} of the best choice's win chance",
        "离够番和牌更远，和牌率为最佳选择的 {ratio}",
        "離夠番和牌更遠，和牌率為最佳選擇的 {ratio}",
    ),
    "reason.fewer-ways": (
        "keeps fewer legal wins, with {ratio} of the best choice's win chance",
        "和牌路线较少，和牌率为最佳选择的 {ratio}",
        "和牌路線較少，和牌率為最佳選擇的 {ratio}",
    ),
    "reason.fewer-ways.target": (
        "gives up ways to {name}, with {ratio} of the best choice's win chance",
        "损失{name}的路线，和牌率为最佳选择的 {ratio}",
        "損失{name}的路線，和牌率為最佳選擇的 {ratio}",
    ),
    "reason.pays-less": (
        "wins at least as often as the best choice, but for less",
        "和牌率不低于最佳选择，但得分较少",
        "和牌率不低於最佳選擇，但得分較少",
    ),
    "reason.gives-up-win": (
        "declines a legal win of {total}",
        "放弃了 {total}的和牌",
        "放棄了 {total}的和牌",
    ),
    "reason.no-legal-win": (
        "no legal win can be reached",
        "已无法做成够番的牌",
        "已無法做成夠番的牌",
    ),
    "reason.no-time": (
        "too few draws are left to reach a legal win",
        "剩余巡数太少，来不及和牌",
        "剩餘巡數太少，來不及和牌",
    ),
    "target": ("{name} ({share} of the ways)", "{name}（占 {share}）", "{name}（佔 {share}）"),
    "target.no-pattern": ("no pattern", "无番种", "無番種"),
    "plain": (
        "{reason}; plain efficiency would {action} (shanten {shanten}, {outs} useful tile<s>), "
        "but {flaw}",
        "{reason}；只看牌效会选择{action}（{shanten} 向听，进张 {outs} 张），但{flaw}",
        "{reason}；只看牌效會選擇{action}（{shanten} 向聽，進張 {outs} 張），但{flaw}",
    ),
    "plain.no-legal-win": (
        "that leaves no legal win",
        "那样无法做成够番的牌",
        "那樣無法做成夠番的牌",
    ),
    "plain.wait-not-legal": (
        "that wait makes no legal win (win chance {chance})",
        "那样听牌也不能和（和牌率 {chance}）",
        "那樣聽牌也不能和（和牌率 {chance}）",
    ),
    "plain.further": (
        "its legal shanten is {legal_shanten} (win chance {chance})",
        "那样要够番仍是 {legal_shanten} 向听（和牌率 {chance}）",
        "那樣要夠番仍是 {legal_shanten} 向聽（和牌率 {chance}）",
    ),
    "plain.fewer-ways": (
        "fewer of its wins are legal (win chance {chance})",
        "那样够番的路线较少（和牌率 {chance}）",
        "那樣夠番的路線較少（和牌率 {chance}）",
    ),
    "plain.worth-less": (
        "that earns less on average (win chance {chance})",
        "那样平均得分较少（和牌率 {chance}）",
        "那樣平均得分較少（和牌率 {chance}）",
    ),
    "action.pass": ("pass", "过", "過"),
    "action.discard": ("discard {tiles}", "打 {tiles}", "打 {tiles}"),
    "action.win": ("win", "和牌", "和牌"),
    "action.chow": ("chow {tiles}", "吃 {tiles}", "吃 {tiles}"),
    "action.pung": ("pung {tiles}", "碰 {tiles}", "碰 {tiles}"),
    "action.kong": ("kong {tiles}", "杠 {tiles}", "槓 {tiles}"),
    "action.declare": ("declare on discarding {tiles}", "打 {tiles} 报听", "打 {tiles} 報聽"),
    "action.then": ("{claim}, discard {tiles}", "{claim}，打 {tiles}", "{claim}，打 {tiles}"),
}
