"""The weights for "is this reference to this document?". docs/references.md has an example of each row."""

from ooxml_numbering.model.decisions import VETO, Evidence, Question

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
        "form_fails": Evidence(0, "most references of its form lead nowhere, so the form may be misread", doubts=True),
        # Asked only when no clause has its number
        "number_cited_elsewhere": Evidence(-5, "its number is also cited as part of another work"),
        "beside_other_work": Evidence(-4, "the paragraph cites another work with the same keyword"),
        "pinpoints_a_title": Evidence(-5, "it only pins down something that was just named"),
        "precedes_a_name": Evidence(-4, "a name follows it directly, which may be that of another work"),
        "amends_another": Evidence(-4, "the document amends another", doubts=True),
        "numbering_is_broken": Evidence(-3, "the main numbering breaks so often that it may be misread"),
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
