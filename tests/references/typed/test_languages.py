"""Each language's way of citing its own clauses, and those of a statute."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import check_analysis
from ooxml_numbering.read.plain import read_text

# The heading and the subdivision; then wording for clause {a}, for its subdivision {b}, and for other works.
LANGUAGES = {
    "de": (
        ("§ {}", "({})"),
        ["Es gilt § {a} dieses Vertrages.", "Nach vorstehendem § {a} ist zu zahlen.", "Die §§ 1 bis {a} gelten fort."],
        ["Es gilt § {a} Abs. {b} Satz 2 entsprechend.", "Es gilt Absatz {b} des § {a}.", "Siehe § {a} Abs. 1 und {b}."],
        [
            "Es gilt § {a} Abs. 2a S. 2 Nr. 2 BeurkG.",
            "Es gilt § {a} Abs 3 Angestelltengesetz.",
            "Es gelten §§ {a} ff. BGB.",
            "Es gilt Art. {a} Abs. 1 lit. b) DSGVO.",
            "Es gilt § {a} des Bürgerlichen Gesetzbuchs.",
            "Es gilt § {a} Abs. 1 i.V.m. § 3 HGB.",
            "Es gilt VOB/B § {a}.",
            "Es gilt § {a} Nr. 3 a) EStG.",
        ],
    ),
    "fr": (
        ("Article {}", "{}."),
        [
            "Voir l’article {a} de la présente convention.",
            "Voir l'article {a} ci-dessus.",
            "Voir les articles 1er et {a}.",
        ],
        ["Voir l’article {a}, alinéa {b}.", "Voir l’alinéa {b} de l’article {a} des présentes."],
        [
            "Voir l’article L. {a}-1.",
            "Voir l’article R 13{a}-2 du Code de la consommation.",
            "Voir les articles {a} et suivants du code civil.",
            "Voir l'article {a}, 2° de la loi du 6 juillet 1989.",
            "Voir l'article {a} et à l'article 3 du décret précité.",
            "Voir l'article {a} dudit règlement.",
            "Voir l'article {a} I du CGI.",
        ],
    ),
    "es": (
        ("Artículo {}", "{}."),
        ["Véase el articulo {a} de este contrato.", "Véase el artículo {a} del presente Reglamento."],
        ["Véase el apartado {b} del artículo {a}.", "Véase el artículo {a}, apartado {b}."],
        [
            "Véase el artículo {a} de la Ley 29/1994.",
            "Véase el art. {a}.1 b) LAU.",
            "Véase el artículo {a}, fracción II, del Código Civil.",
            "Véanse los artículos {a} y siguientes del Estatuto de los Trabajadores.",
            "Véase el artículo {a}, párrafo segundo, de la citada ley.",
        ],
    ),
    "pt": (
        ("Art. {}º", "§ {}º"),
        ["Aplica-se o art. {a}º desta Lei.", "Aplicam-se os arts. 1º e {a}º."],
        ["Aplica-se o § {b}º do art. {a}º.", "Aplica-se o art. {a}º, § {b}º, desta Lei."],
        [
            "Conforme art. {a}, V da lei 8245/91.",
            "Conforme o art. {a}º, inciso II, da Constituição Federal.",
            "Conforme o art. {a}º, caput, da CLT.",
            "Conforme o art. {a}º, parágrafo único, do Código Civil.",
            "Conforme o n.º 1 do artigo {a}.º do Decreto-Lei n.º 1.",
        ],
    ),
    "it": (
        ("Art. {}", "{}."),
        ["Si applica l'art. {a} del presente contratto.", "Si applica il precedente articolo {a}."],
        ["Si applica l’art. {a}, comma {b}.", "Si applica il comma {b} dell’articolo {a}."],
        [
            "Si applica l'art. {a} c.c.",
            "Si applica l’art. {a}, comma 1, lett. b), del D.Lgs. 196/2003.",
            "Si applica l'art. {a} D.Lgs. 81/2008.",
            "Si applicano gli artt. {a} e ss. del codice civile.",
            "Si applica l'art. {a} L. 392/78.",
        ],
    ),
    "nl": (
        ("Artikel {}", "{}."),
        ["Zie artikel {a} van deze overeenkomst.", "Zie de artikelen 1 tot en met {a}."],
        ["Zie artikel {a} lid {b}.", "Zie lid {b} van artikel {a}."],
        [
            "Zie artikel {a}:400 BW.",
            "Zie artikel {a}, tweede lid, van de Wet op de loonbelasting.",
            "Zie artikel {a} lid 1 sub b AVG.",
            "Zie artikel {a} Auteurswet.",
        ],
    ),
    "da": (
        ("§ {}", "{}."),
        ["Se § {a} i denne aftale.", "Se § {a} ovenfor."],
        ["Se § {a}, stk. {b}."],
        ["Se funktionærlovens § {a}, stk. 2.", "Se § {a} i lov om ferie.", "Se § {a}, stk. 1, i lejeloven."],
    ),
    "no": (
        ("§ {}", "({})"),
        ["Se § {a} i denne avtalen.", "Se denne avtales § {a}."],
        ["Se § {a} ledd {b}."],
        ["Se arbeidsmiljøloven § {a}.", "Se § {a} annet ledd i husleieloven.", "Se aksjeloven § {a}-15."],
    ),
    "sv": (
        ("{} §", "{}."),
        ["Se {a} § i detta avtal.", "Se {a} § ovan."],
        ["Se {a} § {b} st."],
        [
            "Se {a} § avtalslagen.",
            "Se 12 kap. {a} § jordabalken.",
            "Se {a} § andra stycket lagen om anställningsskydd.",
        ],
    ),
    "pl": (
        ("§ {}", "{}."),
        ["Stosuje się § {a} niniejszej umowy.", "Zgodnie z §{a} powyżej."],
        ["Zgodnie z § {a} ust. {b}.", "Zgodnie z ust. {b} § {a}.", "Zgodnie z § {a} pkt {b}."],
        [
            "Zgodnie z art. {a} ust. 1 lit. b RODO.",
            "Zgodnie z art. {a} § 1 k.c.",
            "Zgodnie z art. {a} ust. 2 pkt 1 Ustawy.",
            "Zgodnie z § {a} rozporządzenia Ministra Finansów.",
            "Zgodnie z art. {a} pkt 2 ustawy o podatku.",
            "Zgodnie z § {a} umowy z dnia 1 maja.",
        ],
    ),
    "cs": (
        ("Čl. {}", "{}."),
        ["Platí čl. {a} této smlouvy.", "Postupuje se podle článku {a} výše."],
        ["Platí čl. {a} odst. {b}.", "Platí odst. {b} článku {a} této smlouvy."],
        [
            "Platí § {a} odst. 2 občanského zákoníku.",
            "Platí čl. {a} odst. 1 písm. b) nařízení.",
            "Platí § {a} a násl. zák. č. 89.",
        ],
    ),
    "sk": (
        ("§ {}", "({})"),
        ["Postupuje sa podľa § {a} tohto zákona."],
        ["Postupuje sa podľa § {a} ods. {b}."],
        ["Podľa § {a} ods. 2 písm. a) až c) zákona č. 18/2018.", "Podľa § {a} Obchodného zákonníka."],
    ),
    "ru": (
        ("Статья {}.", "{}."),
        ["Согласно статье {a} настоящего Договора.", "В порядке, указанном в ст. {a}."],
        ["Согласно п. {b} ст. {a} настоящего Договора.", "Согласно пункту {b} статьи {a}."],
        [
            "Согласно п. 1 ст. {a} ГК РФ.",
            "Согласно статье {a} Федерального закона.",
            "Согласно статье {a} Соглашения о грузовом сообщении.",
            "Согласно ч. 2 ст. {a} Трудового кодекса.",
        ],
    ),
    "uk": (
        ("Стаття {}.", "{}."),
        ["Згідно зі статтею {a} цього Договору."],
        ["Згідно з пунктом {b} статті {a} цього Закону."],
        ["Згідно зі ст. {a} ЦК України.", "Згідно зі статтею {a} Закону України про працю."],
    ),
    "tr": (
        ("MADDE {}", "({})"),
        ["İşbu Sözleşmenin {a}. maddesi uygulanır.", "Bu Kanunun {a} inci maddesi uygulanır.", "Bkz. madde {a}."],
        ["Bu sözleşmenin {a}. maddesinin {b}. fıkrası uygulanır."],
        [
            "Türk Borçlar Kanunu'nun {a}. maddesi uygulanır.",
            "İş Kanununun {a} üncü maddesi uygulanır.",
            "TBK madde {a} uygulanır.",
            "Veriler, KVKK'nın {a}. maddesinde belirtilen amaçlarla işlenir.",
        ],
    ),
    "vi": (
        ("Điều {}.", "{}."),
        ["Theo Điều {a} của Hợp đồng này.", "Theo Điều {a} Luật này."],
        ["Theo khoản {b} Điều {a} của Luật này.", "Theo các khoản 1 và {b} Điều {a}."],
        [
            "Theo khoản 1 Điều {a} của Luật Doanh nghiệp.",
            "Theo Điều {a} Bộ luật dân sự.",
            "Theo Điều {a} Nghị định số 1.",
        ],
    ),
    "id": (
        ("Pasal {}", "({})"),
        ["Sesuai dengan Pasal {a} Perjanjian ini.", "Sesuai dengan Pasal {a} di atas."],
        ["Sesuai dengan Pasal {a} ayat ({b}).", "Sesuai dengan ayat {b} Pasal {a}."],
        [
            "Sesuai Pasal {a} ayat (1) Undang-Undang Nomor 13.",
            "Sesuai UU No. 13 Tahun 2003 Pasal {a}.",
            "Sesuai Pasal {a} KUHPerdata.",
        ],
    ),
    "zh": (
        ("第{}条", "{}."),
        ["依照本合同第{a}条的约定。", "依照本法第1条至第{a}条的规定。"],
        ["依照第{a}条第{b}款的约定。"],
        [
            "依照《民法典》第{a}条的规定。",
            "依照劳动合同法第1条、第{a}条的规定。",
            "依照基本法第{a}条的规定。",
            "依照该法第{a}条。",
        ],
    ),
    "ja": (
        ("第{}条", "{}."),
        ["本契約第{a}条の規定を適用する。", "甲は、第1条から第{a}条までに従う。"],
        ["甲は、第{a}条第{b}項に従う。", "甲は、第{a}条{b}項に従う。"],
        [
            "甲は、民法第{a}条に従う。",
            "甲は、基本契約第{a}条に従う。",
            "甲は、派遣法（昭和60年法律第88号）第{a}条に従う。",
        ],
    ),
    "ko": (
        ("제{}조", "{}."),
        ["회사는 이 약관 제{a}조에 따른다.", "회원이 제{a}조를 위반한 경우이다."],
        ["회사는 제{a}조제{b}항에 따른다.", "회사는 제{a}조 제1항 및 제{b}항에 따른다."],
        [
            "회사는 「민법」 제{a}조에 따른다.",
            "회사는 근로기준법 제{a}조 제1항에 따른다.",
            "회사는 같은 법 시행령 제{a}조에 따른다.",
        ],
    ),
    "he": (
        ("סעיף {}", "({})"),
        ["כאמור בסעיף {a} לעיל.", "כאמור בסעיף {a} להסכם זה."],
        ["כאמור בסעיף {a}({b}) לעיל."],
        ["לפי סעיף {a} לחוק החוזים.", "לפי סעיף {a}(א) לפקודת מס הכנסה.", "לפי סעיף {a} להסכם הקיבוצי."],
    ),
    "ar": (
        ("المادة {}", "{}."),
        ["وفقا للمادة {a} من هذا العقد.", "كما في المادة ({a}) أعلاه."],
        ["وفقا للفقرة {b} من المادة {a}."],
        ["وفقا للمادة {a} من قانون العمل.", "كما في المادة ({a}) من النظام."],
    ),
    "fa": (
        ("ماده {}", "{}."),
        ["طبق ماده {a} این قرارداد عمل شود.", "طبق ماده {a} قرارداد حاضر عمل شود."],
        ["طبق بند {b} ماده {a} این قرارداد عمل شود."],
        ["طبق ماده {a} قانون مدنی عمل شود.", "طبق تبصره 1 ماده {a} قانون کار عمل شود."],
    ),
}


def rows(column):
    return [(code, words) for code, row in LANGUAGES.items() for words in row[column]]


def read(code, words):
    """The targets, and the numbers reported, with these words in the last of three clauses of two subdivisions each."""
    heading, subdivision = LANGUAGES[code][0]
    lines = [
        line
        for number in (1, 2, 3)
        for line in (heading.format(number), *(f"{subdivision.format(each)} Lorem ipsum." for each in (1, 2)))
    ]
    lines[-1] = f"{subdivision.format(2)} {words}"
    document, settings = read_text("\n".join(lines)), on.Settings(language=code)
    targets = [each.target.paragraph.index for each in Analysis(document, settings).typed_references.all if each.target]
    return targets, [(finding.type, finding.label) for finding in check_analysis(Analysis(document, settings)).findings]


@pytest.mark.parametrize(("code", "words"), rows(1))
def test_a_clause_is_found_and_a_missing_one_is_reported(code, words):
    targets, found = read(code, words.format(a=2))
    assert (targets[-1:], found) == ([3], [])
    assert [kind for kind, label in read(code, words.format(a=7))[1] if "7" in label] == ["dangling-reference"]


@pytest.mark.parametrize(("code", "words"), rows(2))
def test_a_subdivision_is_found_and_a_missing_one_is_reported(code, words):
    targets, found = read(code, words.format(a=1, b=2))
    assert (targets[-1:], found) == ([2], [])
    assert [kind for kind, label in read(code, words.format(a=1, b=7))[1] if "7" in label] == ["dangling-reference"]


@pytest.mark.parametrize(("code", "words"), rows(3))
def test_a_statute_is_neither_linked_nor_reported(code, words):
    assert read(code, words.format(a=2)) == ([], [])
    assert read(code, words.format(a=7)) == ([], [])
