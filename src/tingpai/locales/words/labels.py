"""The headings and labels of the answers about a hand."""

from tingpai.locales.words import Words

LABELS: Words = {
    "separator": (", ", "，", "，"),
    "limit": ("limit", "满贯", "爆棚"),
    "seat.E": ("East", "东", "東"),
    "seat.S": ("South", "南", "南"),
    "seat.W": ("West", "西", "西"),
    "seat.N": ("North", "北", "北"),
    "header.rules": ("{name} rules", "规则 {name}", "規則 {name}"),
    "header.winds": (
        "{seat} seat, {round} round",
        "{round}风圈，{seat}家",
        "{round}風圈，{seat}家",
    ),
    "header.flowers": ("flowers: {flowers}", "花牌 {flowers}", "花牌 {flowers}"),
    "score.self-drawn": ("{tile} self-drawn", "自摸 {tile}", "自摸 {tile}"),
    "score.on-discard": ("won on {tile} from {seat}", "和{seat}家的 {tile}", "和{seat}家的 {tile}"),
    "score.legal": ("{total}: a legal win", "{total}，可以和牌", "{total}，可以和牌"),
    "score.limit": ("{total}: a limit hand", "{total}，满贯", "{total}，爆棚"),
    "score.capped": (
        "{total}: a legal win, capped from {uncapped}",
        "{total}，可以和牌（合计 {uncapped}，已封顶）",
        "{total}，可以和牌（合計 {uncapped}，已封頂）",
    ),
    "score.under": (
        "{total}: not a legal win, as the minimum is {minimum}",
        "{total}，不能和牌（起和需要 {minimum}）",
        "{total}，不能和牌（起和需要 {minimum}）",
    ),
    "score.under-with-bonus": (
        "{total}: not a legal win, with only {basic} toward the minimum of {minimum}",
        "{total}，不能和牌（起和需要 {minimum}，不算附加分只有 {basic}）",
        "{total}，不能和牌（起和需要 {minimum}，不算附加分只有 {basic}）",
    ),
    "score.bonus": (" (bonus)", "（附加）", "（附加）"),
    "score.reading": ("Read as {groups}", "拆解：{groups}", "拆解：{groups}"),
    "score.not-counted": ("Not counted", "不计", "不計"),
    "score.payments": ("Payments", "得分", "得分"),
}
