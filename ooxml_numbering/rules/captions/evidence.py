"""What speaks for and against a fault in the numbers of captions."""

from ooxml_numbering.model.decisions import VETO, Evidence, Question

CAPTION_BREAK = Question(
    "caption break",
    error=2,
    info=0,
    evidence={
        "breaks_series": Evidence(2, "the captions of one series do not count on"),
        "field_is_stale": Evidence(VETO, "a field of the series is out of date, and is reported itself"),
        "set_by_word": Evidence(VETO, "a list or a field gives both numbers, and was set to give them"),
        "is_clause": Evidence(VETO, "the line is a clause, and is judged as one"),
        "order_unknown": Evidence(VETO, "a floating caption is not drawn where it is anchored"),
        "opens_series": Evidence(-1, "the earlier ones may be in another document"),
        "starts_again": Evidence(-1, "a new series may start here"),
        "is_quoted": Evidence(-1, "it may be quoted with its own number"),
        "may_be_sentence": Evidence(-1, "the line may be a sentence, and no caption"),
        "is_irregular": Evidence(-1, "the series breaks so often that it may be no series"),
        "far_off": Evidence(-1, "the number may be that of another work"),
        "beside_unread": Evidence(0, "content that was not read lies before it", doubts=True),
    },
)

CAPTION_REFERENCE = Question(
    "caption reference",
    error=2,
    info=1,
    evidence={
        "has_series": Evidence(2, "the document has captions of that kind, numbered in that way"),
        "mostly_missed": Evidence(VETO, "most such references lead nowhere, so the captions may be in pictures"),
        "is_introduced": Evidence(VETO, "a title follows it, as one follows a caption's label"),
        "may_be_elsewhere": Evidence(-1, "its words may name another work"),
        "far_off": Evidence(-1, "the number is far from those of this document"),
        "in_note": Evidence(-2, "a note often cites another work"),
        "unread": Evidence(0, "it may lie in content that was not read", doubts=True),
    },
)
