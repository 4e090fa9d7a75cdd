"""Display names that are hard to show."""

from bot.model.people import Person, Platform

ARABIC, HEBREW, ZALGO = "محمد", "שרה", "Z\u0351\u036b\u0343a\u0334\u0321\u0322\u031bl\u0335\u0327go"
UNDRAWABLE = {
    "rare kanji": "髙橋",
    "arabic": ARABIC,
    "hebrew": HEBREW,
    "persian": "علی\u200cرضا",
    "two scripts": "Omar عمر",
    "thai": "สมศักดิ์",
    "devanagari": "प्रिया",
    "emoji": "🎲👩\u200d🚀",
    "flag": "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "letters and emoji": "🎲bob",
    "yoruba": "Ad\u00e9b\u00e1y\u1ecd\u0300",
    "struck out": "b\u0336o\u0336b\u0336",
    "private use": "Tim \uf8ff",
}
ILLEGIBLE = {
    "zalgo": ZALGO,
    "thai zalgo": "ก" + "\u0e49" * 20,
    "fillers": "\u200d\u3164 \u200b\u2800",
    "only controls": "\u202e\u2067",
    "only marks": "\u0301\u0302",
    "empty": "",
}


def called(name, username="user_1"):
    return Person(Platform.DISCORD, "1", name, username=username)


def isolate(name):
    return f"\u200e\u2068{name}\u2069\u200e"
