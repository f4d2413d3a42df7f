"""The words of the Analyse page, and those that explain a result."""

from tingpai.locales.words import Words

ANALYSE: Words = {
    "analyse.winning-tile": ("Winning tile", "和的牌", "和的牌"),
    "analyse.won-on": ("Won on {name}", "和{name}", "和{name}"),
    "analyse.flower-count": ("Flowers, as a count", "花牌张数", "花牌張數"),
    "analyse.in-use": ("{count} in use", "已设 {count} 项", "已設 {count} 項"),
    "analyse.last-copy-seen": (
        "Last copy, as three are on show",
        "绝张（已亮出三张）",
        "絕張（已亮出三張）",
    ),
    "play.your-seat": ("{seat} (you)", "{seat}（你）", "{seat}（你）"),
    "near.drawn": (
        "{tile} completes your hand, but only {basic} would count, and the minimum is {minimum}.",
        "摸到 {tile} 已成和牌形，但只有 {basic}计入起和，起和需要 {minimum}。",
        "摸到 {tile} 已成和牌形，但只有 {basic}計入起和，起和需要 {minimum}。",
    ),
    "near.discarded": (
        "{seat}'s {tile} fits your hand, but only {basic} would count, "
        "and the minimum is {minimum}.",
        "{seat}家打的 {tile} 能凑成和牌形，但只有 {basic}计入起和，起和需要 {minimum}。",
        "{seat}家打的 {tile} 能湊成和牌形，但只有 {basic}計入起和，起和需要 {minimum}。",
    ),
    "near.bonus": (
        "{sentence} Bonuses, such as flowers, do not count toward it.",
        "{sentence}花牌等附加分不计入起和。",
        "{sentence}花牌等附加分不計入起和。",
    ),
    "paid.and": ("{first} and {last}", "{first}和{last}", "{first}和{last}"),
    "paid.between-wins": ("; ", "；", "；"),
    "paid.ante": ("{count} base", "底分 {count}", "底分 {count}"),
    "paid.dealer": ("{count} for the dealer", "{count}（庄家）", "{count}（莊家）"),
    "paid.cap": (
        "The patterns add up to {points}, and these rules pay for {total} at most.",
        "番种合计 {points}，此规则 {total}封顶。",
        "番種合計 {points}，此規則 {total}封頂。",
    ),
    "paid.worth": (
        "A hand of {total} is worth {points}.",
        "{total}折合 {points} 分。",
        "{total}折合 {points} 分。",
    ),
    "paid.limit-worth": (
        "A limit hand is worth {points}.",
        "满贯折合 {points} 分。",
        "爆棚折合 {points} 分。",
    ),
    "paid.by-table": (
        "These rules have their own table of payments for {total}.",
        "{total}按此规则自定的分数表支付。",
        "{total}按此規則自訂的分數表支付。",
    ),
    "paid.discarder": (
        "{seats} dealt in, and pays {points}.",
        "{seats}点炮，付 {points}。",
        "{seats}放銃，付 {points}。",
    ),
    "paid.discarder-for-all": (
        "{seats} dealt in, and pays for all three: {points}.",
        "{seats}点炮，一家付全部：{points}。",
        "{seats}放銃，一家付全部：{points}。",
    ),
    "paid.robbed": (
        "{seats} was robbed of a kong, and pays a self-draw for all three: {points}.",
        "{seats}被抢杠，按自摸包三家：{points}。",
        "{seats}被搶槓，按自摸包三家：{points}。",
    ),
    "paid.bystander": ("{seats} pays {points}.", "{seats}付 {points}。", "{seats}付 {points}。"),
    "paid.bystander.several": (
        "{seats} each pay {points}.",
        "{seats}各付 {points}。",
        "{seats}各付 {points}。",
    ),
    "paid.self-draw": (
        "For a self-draw, {seats} pays {points}.",
        "自摸，{seats}付 {points}。",
        "自摸，{seats}付 {points}。",
    ),
    "paid.self-draw.several": (
        "For a self-draw, {seats} each pay {points}.",
        "自摸，{seats}各付 {points}。",
        "自摸，{seats}各付 {points}。",
    ),
    "paid.share": (
        "The share of {seats} is {points}.",
        "{seats}的一份是 {points}。",
        "{seats}的一份是 {points}。",
    ),
    "paid.share.several": (
        "The shares of {seats} are each {points}.",
        "{seats}每份是 {points}。",
        "{seats}每份是 {points}。",
    ),
    "paid.twelve-tiles": (
        "{seats} fed the last exposed set, so is liable for all {points}.",
        "{seats}打出的牌让和牌者十二张落地，须包牌，独付 {points}。",
        "{seats}打出的牌讓和牌者十二張落地，須包牌，獨付 {points}。",
    ),
    "paid.third-dragon": (
        "{seats} fed the third set of dragons, so is liable for all {points}.",
        "{seats}打出的牌让和牌者凑齐第三副箭牌，须包牌，独付 {points}。",
        "{seats}打出的牌讓和牌者湊齊第三副三元牌，須包牌，獨付 {points}。",
    ),
    "paid.nine-tiles": (
        "{seats} dealt in to a full flush with three sets shown, so is liable for all {points}.",
        "{seats}给九张落地的清一色点炮，须包牌，独付 {points}。",
        "{seats}給九張落地的清一色放銃，須包牌，獨付 {points}。",
    ),
    "paid.end-of-wall": (
        "{seats} dealt in with a fresh tile as the wall ran out, so is liable for all {points}.",
        "{seats}在牌墙将尽时打生张点炮，须包牌，独付 {points}。",
        "{seats}在牌牆將盡時打生張放銃，須包牌，獨付 {points}。",
    ),
    "paid.winners": (
        "{seats} won on the same tile, and these rules pay each winner.",
        "一炮多响：{seats}和同一张牌，分别结算。",
        "一炮多響：{seats}和同一張牌，分別結算。",
    ),
    "paid.excused": (
        "Winners pay each other nothing.",
        "和牌者之间互不支付。",
        "和牌者之間互不支付。",
    ),
    "paid.outranked": (
        "{seats} also claimed the win, but it goes to the first in turn after the discarder.",
        "{seats}也要和这张牌，但被顺位在前的一家截和。",
        "{seats}也要和這張牌，但被順位在前的一家截糊。",
    ),
    "paid.fouls": (
        "The scores include any penalty for the foul by {seats}.",
        "得分已计入{seats}违规的罚分。",
        "得分已計入{seats}違規的罰分。",
    ),
}
