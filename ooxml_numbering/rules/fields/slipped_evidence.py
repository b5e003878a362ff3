"""The weights by which ``slipped`` decides."""

from ooxml_numbering.model.decisions import VETO, Evidence, Question

SLIPPED = Question(
    "slipped bookmark",
    error=4,
    info=2,
    evidence={
        "title_fits_shown": Evidence(8, "the title after it is that of the clause with this number"),
        "stands_in_shown": Evidence(8, "it says “this”, and stands in the clause with this number"),
        "loses_context": Evidence(8, "its clause is on a list of its own, so Word leaves out the numbers above"),
        "limb_fits_shown": Evidence(6, "the item that it cites is only in the clause with this number"),
        "bookmark_reaches_shown": Evidence(5, "the bookmark runs on into the clause with this number"),
        "words_fit_shown": Evidence(4, "the sentence fits the clause with this number"),
        "heading_echoes_shown": Evidence(3, "the words beside it pick up the heading of the clause with this number"),
        "words_lean_to_shown": Evidence(2, "the sentence fits the clause with this number a little better"),
        "typed_over": Evidence(3, "somebody has typed over its number"),
        "others_moved_alike": Evidence(-1, "other references are out by the same amount"),
        "heading_echoes_target": Evidence(-2, "the words beside it pick up the heading of the other clause"),
        "limb_fits_target": Evidence(-6, "the item that it cites is only in the other clause"),
        "title_fits_target": Evidence(VETO, "the title after it is that of the other clause"),
        "stands_in_target": Evidence(VETO, "it says “this”, and stands in the other clause"),
    },
)
