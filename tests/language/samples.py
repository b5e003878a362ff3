"""For each language, how its documents are headed. Headings that rise by one are parted by ``|``."""

from typing import NamedTuple


class Sample(NamedTuple):
    sentence: str
    schedule: str
    chapters: str
    headings: list[str]
    letters: str = ""
    """A lettered list that is sound in this language."""


def counted(pattern, numbers=(1, 2, 3, 4, 5)):
    return "|".join(pattern.format(number) for number in numbers)


ROMAN = ("I", "II", "III", "IV", "V")
HAN = "一二三四五"
SAMPLES = {
    "en": Sample(
        "The parties agree to the terms of this agreement.",
        "Schedule 1",
        counted("Chapter {}"),
        [counted("Article {}", ROMAN), counted("Article ({})"), "First:|Second:|Third:|Fourth:|Fifth:"],
    ),
    "de": Sample(
        "Die Parteien vereinbaren das Folgende für die Dauer des Vertrages.",
        "Anlage 1",
        "Erster Teil|Zweiter Teil|Dritter Teil",
        [counted("§ {} Preis"), counted("Art. {} Preis"), counted("{}. Abschnitt: Preis"), counted("Ziffer {}")],
    ),
    "fr": Sample(
        "Les parties conviennent de ce qui suit pour la durée du contrat.",
        "Annexe n° 1",
        "TITRE Ier|TITRE II|TITRE III",
        [counted("Article {}", ("1er", 2, 3, 4, 5)), counted("Article {}", ("premier", 2, 3, 4, 5)),
         counted("{}.-Objet", ROMAN), counted("{}°- Objet")],
    ),
    "es": Sample(
        "Las partes acuerdan lo siguiente para la duración del contrato.",
        "ANEXO I",
        "TÍTULO PRIMERO|TITULO SEGUNDO|TÍTULO TERCERO",
        ["PRIMERA.- Objeto|SEGUNDA.- Objeto|TERCERA.- Objeto|CUARTA.- Objeto|QUINTA.- Objeto",
         "Primera. Objeto|Segunda. Objeto|Tercera. Objeto|Cuarta. Objeto|Quinta. Objeto",
         counted("Artículo {}º.- Objeto"), "ARTICULO 1|Artículo 2|Art. 3|Artículo 4|Art. 5"],
        "abcdefghijklmnñopq",
    ),
    "pt": Sample(
        "As partes acordam o seguinte para a duração do contrato, que não se renova.",
        "ANEXO I",
        counted("CAPÍTULO {}", ROMAN),
        [counted("Art. {}º Objeto"), counted("Art. {}o Objeto"), counted("Artigo {}.º"), counted("Cláusula {}ª"),
         counted("CLÁUSULA {} – DO OBJETO", ("PRIMEIRA", "SEGUNDA", "TERCEIRA", "QUARTA", "QUINTA")),
         counted("{} - Objeto", ROMAN)],
        "abcdefghijlmn",
    ),
    "it": Sample(
        "Le parti convengono quanto segue per la durata del contratto.",
        "Allegato A",
        counted("Capo {}", ROMAN),
        [counted("Articolo {} - Oggetto"), counted("Art.{} (Oggetto)"), counted("ART. {}) OGGETTO")],
        "abcdefghilmn",
    ),
    "nl": Sample(
        "Partijen komen het volgende overeen voor de duur van de overeenkomst.",
        "Bijlage 1",
        counted("Hoofdstuk {}"),
        [counted("Artikel {}. Prijs"), counted("Artikel {} – Prijs")],
    ),
    "da": Sample(
        "Parterne er enige om, at aftalen ikke kan opsiges uden varsel af nogen af dem.",
        "Bilag 1",
        counted("Kapitel {}"),
        [counted("§ {}. Pris"), counted("§{} Pris")],
    ),
    "no": Sample(
        "Partene er enige om at avtalen ikke kan sies opp uten varsel av noen av dem.",
        "Vedlegg 1",
        counted("Kapittel {}. Pris"),
        [counted("§ {} Pris"), counted("§ 1-{}. Pris")],
    ),
    "sv": Sample(
        "Parterna är överens om att avtalet inte kan sägas upp utan varsel.",
        "Bilaga 1",
        counted("{} kap. Pris"),
        [counted("{} § Pris"), counted("§ {} Pris")],
    ),
    "fi": Sample(
        "Osapuolet sopivat, että tämä sopimus on voimassa ja sitä ei voi siirtää.",
        "Liite 1",
        counted("{} luku"),
        [counted("{} § Hinta"), counted("{} artikla")],
    ),
    "pl": Sample(
        "Strony uzgadniają, że umowa nie może być zmieniona przez żadną z nich.",
        "Załącznik nr 1",
        counted("Rozdział {}", ROMAN),
        [counted("§ {}"), counted("§.{} Cena"), counted("Art. {}. Cena")],
        "abcdefghijklłmnoprs",
    ),
    "cs": Sample(
        "Smluvní strany se dohodly, že tato smlouva může být změněna jen písemně.",
        "Příloha č. 1",
        "ČÁST PRVNÍ|ČÁST DRUHÁ|ČÁST TŘETÍ",
        [counted("Čl. {}", ROMAN), counted("Článek {}."), counted("§ {}")],
        "abcdefghijklmnoprs",
    ),
    "sk": Sample(
        "Zmluvné strany sa dohodli, že zmluva môže byť zmenená podľa tejto dohody.",
        "Príloha č. 1",
        "PRVÁ ČASŤ|DRUHÁ ČASŤ|TRETIA ČASŤ",
        [counted("Článok {}", ROMAN), counted("§ {}")],
        "abcdefghijklmnoprs",
    ),
    "ru": Sample(
        "Стороны договорились о том, что договор не может быть изменён в одностороннем порядке.",
        "Приложение № 1",
        counted("Глава {}. Цена"),
        [counted("Статья {}. Цена"), counted("{}.ЦЕНА"), counted("Раздел {}. Цена", ROMAN)],
        "абвгдежзиклм",
    ),
    "uk": Sample(
        "Сторони домовилися про те, що цей договір є чинним до його розірвання.",
        "Додаток № 1",
        counted("Глава {}"),
        [counted("Стаття {}. Ціна"), counted("Розділ {}", ("І", "ІІ", "ІІІ", "ІV", "V"))],
        "абвгґдеєжзиіїйк",
    ),
    "bg": Sample(
        "Страните се съгласяват, че този договор ще се прилага след подписването му.",
        "Приложение № 1",
        "Глава първа|Глава втора|Глава трета",
        [counted("Чл. {}. Цена"), counted("{}. Цена", ("І", "ІІ", "ІІІ", "ІV", "V"))],
        "абвгдежзийкл",
    ),
    "ro": Sample(
        "Părțile convin că prezentul contract nu se poate modifica și este obligatoriu.",
        "Anexa nr. 1",
        counted("CAPITOLUL {}", ROMAN),
        [counted("Art. {}. - Prețul"), counted("Articolul {}")],
    ),
    "hu": Sample(
        "A felek megállapodnak, hogy a jelen szerződés nem módosítható és kötelező.",
        "1. számú melléklet",
        counted("{}. fejezet", ROMAN),
        [counted("{}. § Ár"), counted("{}. cikk")],
    ),
    "el": Sample(
        "Τα μέρη συμφωνούν ότι η σύμβαση δεν τροποποιείται από κανέναν.",
        "ΠΑΡΑΡΤΗΜΑ Α",
        counted("ΚΕΦΑΛΑΙΟ {}΄", "ΑΒΓΔΕ"),
        [counted("Άρθρο {}"), counted("ΑΡΘΡΟ {}ο")],
        ("α", "β", "γ", "δ", "ε", "στ", "ζ", "η", "θ", "ι", "ια"),
    ),
    "tr": Sample(
        "Taraflar işbu sözleşme ile aşağıdaki koşulları kabul ve taahhüt eder.",
        "EK-1",
        "BİRİNCİ BÖLÜM|İKİNCİ BÖLÜM|ÜÇÜNCÜ BÖLÜM",
        [counted("MADDE {}: KONU"), counted("MADDE {}- Konu"), counted("Madde-{} Konu"), counted("{}. MADDE")],
        "abcçdefgğhıijk",
    ),
    "vi": Sample(
        "Các bên thỏa thuận thực hiện theo quy định của hợp đồng này.",
        "PHỤ LỤC SỐ 1",
        counted("Chương {}", ROMAN),
        [counted("Điều {}. Giá"), counted("ĐIỀU {}: GIÁ"), counted("Ðiều {}.")],
        "abcdđeghikl",
    ),
    "id": Sample(
        "Para pihak sepakat dengan ketentuan yang ada dalam perjanjian ini.",
        "LAMPIRAN I",
        counted("BAB {}", ROMAN),
        [counted("Pasal {}"), counted("Bagian {}", ("Kesatu", "Kedua", "Ketiga", "Keempat", "Kelima"))],
    ),
    "zh": Sample(
        "双方约定，本合同的条款对双方均有约束力。",
        "附件一",
        counted("第{}章 总则", HAN),
        [counted("第{}条　第三人的权利", HAN), counted("第{}條（價金）", HAN),
         counted("{}、价款", HAN), counted("（{}）价款", HAN)],
    ),
    "ja": Sample(
        "甲及び乙は、本契約の内容に合意したものとする。",
        "別紙1",
        counted("第{}章 総則"),
        [counted("第{}条（目的）"), counted("第 {} 条（目的）", "１２３４５"), counted("第{}条　目的", HAN)],
        "アイウエオカ",
    ),
    "ko": Sample(
        "회사는 이 계약에 따라 대금을 지급한다.",
        "[별표 1]",
        counted("제{}장 총칙"),
        [counted("제{}조(목적)"), counted("제 {} 조 【목적】")],
        "가나다라마바",
    ),
    "he": Sample(
        "הצדדים מסכימים כי כל התנאים של הסכם זה מחייבים.",
        "נספח א'",
        counted("פרק {}'", "אבגדה"),
        [counted("סעיף {}"), counted("\u200f{}\u200f. מחיר")],
        ("א", "ב", "ג", "ד", "ה", "ו", "ז", "ח", "ט", "י", "יא"),
    ),
    "ar": Sample(
        "اتفق الطرفان على أن هذا العقد ملزم لكل منهما في كل حالة.",
        "الملحق رقم (1)",
        "الباب الأول|الباب الثاني|الباب الثالث",
        [counted("المادة {}"), counted("مادة ({}):", "١٢٣٤٥"),
         counted("البند {}: الثمن", ("الأول", "الثاني", "الثالث", "الرابع", "الخامس")),
         counted("{}: الثمن", ("أولاً", "ثانياً", "ثالثا", "رابعًا", "خامساً"))],
        ("أ", "ب", "ج", "د", "هـ", "و", "ز"),
    ),
    "fa": Sample(
        "طرفین توافق کردند که این قرارداد برای هر دو لازم است.",
        "پیوست ۱",
        "فصل اول|فصل دوم|فصل سوم",
        [counted("ماده {} - موضوع", "۱۲۳۴۵"), counted("ماده {}ـ موضوع", "۱۲۳۴۵"), counted("{}- موضوع", "۱۲۳۴۵")],
        ("الف", "ب", "ج", "د", "ه", "و", "ز"),
    ),
}  # fmt: skip
