"""The evidence for each judgement: weighted facts where they compete, and lists of reasons where one is enough.

The weights are set by hand: there are too few real errors to learn them from. See docs/development.md.
"""

from __future__ import annotations

from ooxml_numbering.model.decisions import VETO, Evidence, Question

_UNREAD = "content that could not be read stands beside it"
_BRANCH = "it lies in another branch of a template's condition"

# "error" means a label that can carry an error, "info" one whose breaks are only noted, and "silent" no label.
LABEL = Question(
    "label",
    error=4,
    info=3,
    evidence={
        "marker": Evidence(3, "it is spelled like a label"),
        "has_child": Evidence(7, "the next number is its first sub-clause"),
        "follows": Evidence(2, "it comes straight after an earlier number"),
        "close": Evidence(1, "it is close to the last number of a list set like it"),
        "set_alike": Evidence(1, "it is set like an earlier clause"),
        "punctuated_alike": Evidence(2, "it has the punctuation of an established list"),
        "heading": Evidence(2, "it opens a line that is set as a heading"),
        "first": Evidence(1, "it is a first value"),
        "has_successor": Evidence(2, "the number after it comes next"),
        "has_parent": Evidence(2, "its prefix is the number of an open clause"),
        "quantity": Evidence(-3, "it may be an amount, a date or a year"),
        "initial": Evidence(-3, "it may be an initial or an abbreviation"),
        "code": Evidence(-3, "it may be a code, a sign or a value"),
        "cell_value": Evidence(-2, "it is a bare figure in a table"),
        "stray": Evidence(-2, "it belongs to no list near it"),
        "after_line_break": Evidence(-2, "it stands after a line break, inside a paragraph"),
        "wrapped": Evidence(-3, "it carries on the sentence of the line above"),
        "cited_ahead": Evidence(VETO, "it carries on a sentence, and the clause of that number comes next"),
        "mid_sentence": Evidence(VETO, "it is a citation that the sentence above runs into"),
        "date": Evidence(VETO, "it is the day of a date"),
        "page_number": Evidence(VETO, "it is a bare figure among punctuated numbers, as a page number is"),
        "opens_sentence": Evidence(VETO, "it is a reference, and the subject of its sentence"),
        "table_value": Evidence(VETO, "it is a value in a table, after the first cell of its row"),
        "equation": Evidence(VETO, "it is the number of an equation"),
        "not_set_as_heading": Evidence(VETO, "its line names a schedule or a part, but is not set as a heading"),
        "listed_heading": Evidence(VETO, "it stands in a list of headings with no text between them"),
        "continued_heading": Evidence(VETO, "it repeats the last heading, as on a new page"),
        "names_the_file": Evidence(VETO, "it is the title or the filing number of the whole file"),
        "far_part": Evidence(VETO, "it is far beyond the last part, so it names a part of another text"),
    },
)

# A typed marker that follows a clause's own label.
SECOND_LABEL = Question.of_reasons(
    "second_label",
    excuses={
        "lookalike": "it may be an initial, an amount, a citation or part of a heading",
        "ordinal": "it may be an ordinal, such as the “3.” that some languages write for “third”",
        "opens_list": "it opens a list, which goes on in the sentence or below it",
        "out_of_step": "it is a lone first value, or those of its siblings do not count on from it",
        "first_paragraph": "it numbers the first paragraph of a typed article",
    },
    cautions={"unproved": "nothing proves that it only repeats the clause's own label"},
)

RESTART = Question(
    "restart",
    error=3,
    info=1,
    evidence={
        "adjoins": Evidence(3, "nothing but clauses lies between the two lists"),
        "same_parent_number": Evidence(3, "it repeats a number that prints its parent's"),
        "set_alike": Evidence(1, "it is set like the clause before"),
        "has_child": Evidence(1, "it has numbered sub-clauses"),
        "prose_is_usual": Evidence(2, "text between clauses is usual in this list"),
        "caption_is_usual": Evidence(2, "the list has gone on past such captions before"),
        "main_series": Evidence(2, "only a sentence or two interrupts the main series"),
        "alternative": Evidence(3, "a drafting instruction offers it as an alternative; only one may be signed", True),
        "prose": Evidence(0, "the unnumbered text before it may be meant to open a new list"),
        "announced": Evidence(-2, "the sentence before it announces a list"),
        "wide_gap": Evidence(-2, "a new page or a wide gap sets it apart"),
        "typed_otherwise": Evidence(-3, "its list is indented and spaced otherwise than the one before"),
        "lead_in": Evidence(-3, "a lead-in or a definition opens a new list"),
        "caption": Evidence(-3, "an unnumbered caption stands before it"),
        "emphasised_line": Evidence(-4, "a line in bolder or larger type stands before it"),
        "title": Evidence(-3, "a title stands before it"),
        "old_list_resumes": Evidence(-2, "the earlier list goes on after it"),
        "inner_list": Evidence(-4, "it is a list inside the clause before"),
        "under_heading": Evidence(-6, "it is an item, and the clauses before it are headings"),
        "heading_after_items": Evidence(-4, "it is a heading, and the list before it has none"),
        "preliminary": Evidence(VETO, "the list before it is a preliminary one, such as the parties"),
        "deeper": Evidence(VETO, "it stands at a deeper level or indent"),
        "other_heading_level": Evidence(VETO, "it has another heading level"),
        "other_container": Evidence(VETO, "the list before it lies in another cell or column"),
        "unseen_parent": Evidence(VETO, "a level with no visible number starts it again"),
        "unknown_words": Evidence(-1, "the words before it are in a language that was not read", doubts=True),
        "other_digits": Evidence(VETO, "it is written in another kind of digit"),
        "template_branch": Evidence(VETO, _BRANCH),
        "unread": Evidence(-1, _UNREAD, doubts=True),
    },
)

# A gap, a repeat, a number out of order or a list that runs on, among clauses, inline items or captions.
BREAK = Question.of_reasons(
    "break",
    excuses={
        "printed_after_all": "the missing numbers are printed in the gap, though not as clauses",
        "placeholder": "a placeholder stands in the gap",
        "reserved": "the missing numbers are marked as reserved or left out",
        "new_scope": "a line above it may be the heading of a schedule or a part",
        "no_label": "its list opens with a number that may be no label at all",
        "alphabet": "the lettering of its language leaves those letters out",
        "first_never_numbered": "this document leaves the first paragraph of an article without a number",
        "schedule_number": "it takes the number of its schedule",
        "runs_on_by_design": "this document numbers such clauses straight through",
        "template_branch": _BRANCH,
        "cites_clause": "it may cite the clause that it is about, as in a data sheet or a note",
        "names": "the letters may be initials in a list of names",
        "versions": "the numbers may be versions in a revision history",
        "ellipsis": "an ellipsis stands before its text, as in an extract from another document",
        "field_is_stale": "a field of the series is out of date, and is reported itself",
        "set_by_word": "a list or a field gives both numbers, and was set to give them",
        "is_clause": "the caption is a clause, and is judged as one",
        "order_unknown": "a floating caption is not drawn where it is anchored",
    },
    doubts={
        "alternative": "a drafting instruction marks it as optional or as an alternative",
        "template_condition": "a template's condition may leave one of them out",
        "hidden_numbers": "hidden paragraphs take the missing numbers, to advance the value",
        "second_version": "it has the same heading, so it may be another version of that clause",
        "sparse": "numbers with many gaps may be an extract from another document, or values",
        "no_series": "no number of its list follows another, so they may be no labels",
        "weak_label": "it or a number before it may be no label at all",
        "other_list": "Word's own list runs unbroken, past a number that is set otherwise",
        "other_alphabet": "the document's alphabet may lack the missing letter",
        "unprinted_level": "no number is printed at that level, so the missing one may not show",
        "introduced": "a title or a lead-in stands before it, so it may be quoted from another text",
        "far": "the number is far from its neighbours, so it may belong to another series",
        "opens_late": "a list that opens late may be an extract from another document",
        "first_unnumbered": "the first of its series may simply have no number",
        "may_run_on": "the numbers may be meant to run on",
        "starts_again": "a new series may start here",
        "separate_files": "the missing ones may be separate files",
        "repeated_heading": "a heading may be repeated, or a schedule may bring its own numbering",
        "maybe_reference": "one of the numbers may be a reference, and no label",
        "later_sentence": "it stands in a later sentence, so it may belong to another list",
        "unread": _UNREAD,
    },
    cautions={
        "set_otherwise": "it is not set like the clause before it",
        "stray_heading": "the heading before it may be a stray one, and removing that would change less",
        "after_caption": "an unnumbered heading stands before it",
    },
)

# A number with no words.
EMPTY = Question.of_reasons(
    "empty",
    excuses={
        "bare_figures": "bare numbers on lines of their own are page numbers or a scale",
        "text_in_row": "its text is in another cell of the row",
        "heads_next": "it heads what comes next: a title, its text, a table or its sub-clauses",
        "blank_rows": "blank numbered rows are left to be filled in",
    },
    doubts={
        "missing_value": "a template prints that for a missing value, but it can be an answer",
        "to_fill_in": "blank numbered lines are often left to be filled in",
        "attached_separately": "it may stand for a document that is attached separately",
        "text_may_follow": "its text may be the unnumbered paragraph below",
        "weak_label": "the number may be no label at all",
        "unread": _UNREAD,
    },
)

# Does a block quotation open here? Users see these names, with hyphens, as a block's evidence.
QUOTATION = Question(
    "quotation",
    error=6,
    info=6,
    evidence={
        "quotation_style": Evidence(6, "it has a style for quotations"),
        "quote_bar": Evidence(5, "it has a bar at its side"),
        "quotation_marks": Evidence(5, "it stands in quotation marks"),
        "quoted_heading": Evidence(1, "a heading's label follows the opening mark"),
        "indent": Evidence(1, "it is indented"),
        "short_line": Evidence(1, "its lines end short of the margin"),
        "introduction": Evidence(1, "a lead-in stands before it"),
        "amendment": Evidence(2, "the lead-in amends another text"),
        "foreign_number": Evidence(3, "its number is the one that the lead-in cites, or fits no list here"),
        "reported": Evidence(4, "the lead-in reports the words of an indented passage"),
        "attribution": Evidence(4, "a dash and a name close a passage that is set in from both sides"),
        "uniform_format": Evidence(0, "the paragraphs after it go with it"),
        "set_apart": Evidence(VETO, "it is set as a sidebar, a pull quote or code"),
        "in_host_list": Evidence(VETO, "it carries on an automatic list of the text around it"),
    },
)

# Is this reference to this document?
REFERENCE = Question(
    "reference",
    error=2,
    info=1,
    evidence={
        # What its own words say
        "names_this_document": Evidence(8, "it names this document"),
        "title_is_a_heading": Evidence(8, "its title is the heading of a clause here"),
        "called_this": Evidence(5, "it is called “this”"),
        "above_or_below": Evidence(5, "it says “above” or “below”"),
        "names_own_scope": Evidence(2, "it names a schedule or part of this file"),
        "uses_own_name": Evidence(2, "it uses the name that this document gives itself"),
        "unqualified": Evidence(2, "nothing says that it belongs to another work"),
        "names_other_work": Evidence(VETO, "it names another work"),
        "names_absent_scope": Evidence(VETO, "it names a schedule or part that this file lacks"),
        "is_amended": Evidence(VETO, "the sentence amends or deletes what it cites"),
        "leaves_the_schedule": Evidence(VETO, "the file is one schedule, and this is the contract's word for a clause"),
        "follows_a_source": Evidence(-6, "the name or number of another work stands just before it"),
        # Its number
        "found": Evidence(2, "a clause here has its number"),
        "parent_exists": Evidence(1, "the clause above the one that it cites is here"),
        "parent_undivided": Evidence(-2, "the clause above the one that it cites has no subdivisions at all"),
        "fits_the_numbering": Evidence(1, "its number is like those of this document"),
        "unlike_the_numbering": Evidence(-2, "no clause here has a number of its shape"),
        "far_from_the_numbering": Evidence(-6, "its number is far from any in this document"),
        "nothing_numbered": Evidence(VETO, "nothing is numbered where it would lead"),
        # How the document uses its keyword
        "keyword_resolves": Evidence(2, "other references with its keyword lead to clauses here"),
        "keyword_labels_clauses": Evidence(1, "its keyword stands in the headings"),
        "keyword_never_leads_out": Evidence(1, "no reference with its keyword names another work"),
        "keyword_of_statutes": Evidence(-1, "its keyword is the usual one for statutes"),
        "keyword_unused_here": Evidence(-2, "the document has another word for its own clauses"),
        "keyword_mostly_leads_out": Evidence(-2, "most references with its keyword are to other works"),
        "may_be_a_name": Evidence(0, "its keyword has no other number here, so it may be a name", doubts=True),
        "form_fails": Evidence(0, "most references of its form lead nowhere, so the form may be misread", doubts=True),
        # Asked only when no clause has its number
        "number_cited_elsewhere": Evidence(-5, "its number is also cited as part of another work"),
        "beside_other_work": Evidence(-4, "the paragraph cites another work with the same keyword"),
        "pinpoints_a_title": Evidence(-5, "it only pins down something that was just named"),
        "precedes_a_name": Evidence(-4, "a name follows it directly, which may be that of another work"),
        "amends_another": Evidence(-4, "the document amends another", doubts=True),
        "spoken_of_as_changed": Evidence(-6, "it is spoken of as added, changed or former"),
        "in_quotation_marks": Evidence(-6, "it stands in quotation marks"),
        "in_a_note": Evidence(-1, "it stands in a note, where sources are cited"),
        "in_revision_history": Evidence(VETO, "it stands in a revision history"),
        "no_list_nearby": Evidence(VETO, "no list around it could hold such an item"),
        "may_be_no_reference": Evidence(0, "the number may be no reference at all", doubts=True),
        "printed_unread": Evidence(0, "its number is printed where no clause was read", doubts=True),
        "content_unread": Evidence(0, "the clause may lie in content that was not read", doubts=True),
    },
)

# Has a field's bookmark slipped off the clause whose number it shows?
SLIPPED = Question(
    "slipped_bookmark",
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

# A reference to a figure, a table or an equation that no caption has.
CAPTION_REFERENCE = Question.of_reasons(
    "caption_reference",
    excuses={
        "mostly_missed": "most such references lead nowhere, so the captions may be in pictures",
        "is_introduced": "a title follows it, as one follows a caption's label",
        "is_year": "it is a far number after a comma, as the year in “Table 3, 2021” is",
        "in_note": "a note often cites another work",
    },
    doubts={
        "may_be_elsewhere": "its words may name another work, or the number may be an amount",
        "far": "the number is far from those of this document",
        "unread": "it may lie in content that was not read",
    },
)

SIGNS = {
    "exists": 3.0,
    "has_title": 5.0,
    "is_this": 5.0,
    "lies_that_way": 2.0,
    "is_another": 1.5,
}
"""What each fact about a clause adds to the odds that a reference means it."""
