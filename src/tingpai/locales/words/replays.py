"""The words of a hand shown move by move, and of a list of hands."""

from tingpai.locales.words import Words

REPLAYS: Words = {
    "replay.place": ("{file}, line {line}", "{file} 第 {line} 行", "{file} 第 {line} 行"),
    "replay.round": ("{round} round", "{round}风圈", "{round}風圈"),
    "replay.streak": ("dealer's streak {count}", "连庄 {count} 次", "連莊 {count} 次"),
    "replay.deal": ("Deal", "起手", "起手"),
    "replay.moves": ("Moves", "行牌", "行牌"),
    "replay.unknown": ("not known", "未知", "未知"),
    "replay.flowers": ("{count} flower<s>", "花牌 {count} 张", "花牌 {count} 張"),
    "replay.draw": ("draw {tiles}", "摸 {tiles}", "摸 {tiles}"),
    "replay.flower": ("show {tiles}", "补花 {tiles}", "補花 {tiles}"),
    "replay.flower-discard": ("discard {tiles}", "打 {tiles}", "打 {tiles}"),
    "replay.unseen-kong": ("concealed kong", "暗杠", "暗槓"),
    "replay.concealed-kong": ("concealed kong {tiles}", "暗杠 {tiles}", "暗槓 {tiles}"),
    "replay.added-kong": ("added kong {tiles}", "补杠 {tiles}", "補槓 {tiles}"),
    "replay.overruled": ("({claim}: overruled)", "（{claim}，被截）", "（{claim}，被截）"),
    "replay.foul": ("{kind}: {cause}", "{kind}：{cause}", "{kind}：{cause}"),
    "replay.wins": ("{seat} wins", "{seat}家和牌", "{seat}家和牌"),
    "replay.won-self-drawn": (
        "{seat} self-draws {total}",
        "{seat}家自摸 {total}",
        "{seat}家自摸 {total}",
    ),
    "replay.won-on-discard": (
        "{seat} wins {total} from {discarder}",
        "{seat}家和 {total}，{discarder}家点炮",
        "{seat}家和 {total}，{discarder}家放銃",
    ),
    "replay.drawn": ("Drawn", "荒庄", "流局"),
    "replay.fouled": ("Foul by {seat}", "{seat}家犯规", "{seat}家犯規"),
    "replay.unfinished": ("Not finished", "未结束", "未結束"),
    "replay.scores": ("Scores", "得分", "得分"),
    "replay.matches": ("This matches the record.", "与牌谱一致。", "與牌譜一致。"),
    "replay.differs": (
        "The record differs: {result}",
        "与牌谱不符，牌谱为：{result}",
        "與牌譜不符，牌譜為：{result}",
    ),
    "replay.totals": (
        "{count} hand<s>: {win} won, {draw} drawn, {foul} ended by a foul, {unfinished} unfinished",
        "共 {count} 局：和牌 {win}，荒庄 {draw}，犯规结束 {foul}，未结束 {unfinished}",
        "共 {count} 局：和牌 {win}，流局 {draw}，犯規結束 {foul}，未結束 {unfinished}",
    ),
    "replay.agreement": (
        "Matching the record: {matching} of {count}",
        "与牌谱一致：{count} 局中的 {matching} 局",
        "與牌譜一致：{count} 局中的 {matching} 局",
    ),
    "replay.hint": (
        "--hand N shows one hand move by move, and --moves shows them all.",
        "--hand N 逐步显示其中一局，--moves 显示全部。",
        "--hand N 逐步顯示其中一局，--moves 顯示全部。",
    ),
}
