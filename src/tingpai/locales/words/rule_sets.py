"""The words of `tingpai rules`, apart from the settings."""

from tingpai.locales.words import Words

RULE_SETS: Words = {
    "preset.mcr": (
        "Chinese Standard, 1998 rules",
        "国标麻将（1998 年竞赛规则）",
        "國標麻將（1998 年競賽規則）",
    ),
    "preset.mcr-green-book": (
        "Chinese Standard, 2006 green book",
        "国标麻将（2006 年绿皮书）",
        "國標麻將（2006 年綠皮書）",
    ),
    "preset.mcr-2014": (
        "Chinese Standard, 2014 edition",
        "国标麻将（2014 年版规则）",
        "國標麻將（2014 年版規則）",
    ),
    "preset.botzone": (
        "Chinese Standard as Botzone plays it",
        "国标麻将（Botzone 平台）",
        "國標麻將（Botzone 平台）",
    ),
    "preset.hk": (
        "Hong Kong old style, with a low cap",
        "香港旧章，封顶较低",
        "香港舊章，封頂較低",
    ),
    "preset.hk-association": (
        "Hong Kong Mahjong Association",
        "香港麻雀协会番数表",
        "香港麻雀協會番數表",
    ),
    "preset.hk-common": ("The table of most Hong Kong clubs", "香港常见番数表", "香港常見番數表"),
    "preset.korean": (
        "Korean 2-point, with no bamboo",
        "韩国两分麻将，无条子",
        "韓國兩分麻將，無索子",
    ),
    "preset.taiwanese": ("Taiwanese 16-tile", "台湾十六张麻将", "台灣十六張麻將"),
    "rules.title": ("{name}: {description}", "{name}：{description}", "{name}：{description}"),
    "rules.house": ("House rules", "自定规则", "自訂規則"),
    "rules.list-note": (
        "Show one with 'tingpai rules NAME', or compare two with 'tingpai rules A B'.",
        "用 tingpai rules NAME 查看规则，用 tingpai rules A B 比较两种规则。",
        "用 tingpai rules NAME 查看規則，用 tingpai rules A B 比較兩種規則。",
    ),
    "rules.settings": ("Settings", "设置", "設定"),
    "rules.patterns": ("Patterns ({count})", "番种（{count} 种）", "番種（{count} 種）"),
    "rules.excludes": ("not with {names}", "不计{names}", "不計{names}"),
    "rules.payments": ("What each payer owes", "各家应付", "各家應付"),
    "rules.payments-of": (
        "What each payer owes under {name}",
        "{name} 各家应付",
        "{name} 各家應付",
    ),
    "rules.dealer-note": (
        "In brackets: when the dealer pays or is paid.",
        "括号内为庄家付分或收分时的数额。",
        "括號內為莊家付分或收分時的數額。",
    ),
    "rules.same": (
        "{first} and {second} do not differ.",
        "{first} 与 {second} 没有差异。",
        "{first} 與 {second} 沒有差異。",
    ),
    "rules.different-settings": ("Settings that differ", "不同的设置", "不同的設定"),
    "rules.different-values": ("Values that differ", "分值不同的番种", "分值不同的番種"),
    "rules.different-exclusions": (
        "Exclusions that differ",
        "不计项不同的番种",
        "不計項不同的番種",
    ),
    "rules.only-in": (
        "only {name} drops {names}",
        "仅 {name} 不计{names}",
        "僅 {name} 不計{names}",
    ),
    "column.name": ("Name", "名称", "名稱"),
    "column.description": ("Description", "说明", "說明"),
    "column.hand-size": ("Tiles", "手牌", "手牌"),
    "column.minimum": ("Minimum", "起和", "起和"),
    "column.cap": ("Cap", "封顶", "封頂"),
    "column.discarder": ("Discarder", "点炮者", "放銃者"),
    "column.bystander": ("Bystander", "其余各家", "其餘各家"),
    "column.concealed-self-drawn": ("Concealed self-draw", "门清自摸", "門清自摸"),
}
