"""A contract with nothing wrong in it."""

from samples.builder import Contract


def services_agreement() -> Contract:
    contract = Contract("Managed Services Agreement")
    contract.text(
        "This agreement is made between **Example Cloud Services Limited** (the **Supplier**) and "
        "**Specimen Retail Limited** (the **Customer**)."
    )
    contract.clause("Definitions and interpretation")
    contract.subclause("In this agreement:")
    for definition in (
        "**Business Day** means a day on which banks in London are open, other than a Saturday or a Sunday.",
        "**Charges** means the amounts set out in {charges=Schedule 2}.",
        "**Services** means the services described in {services=Schedule 1}.",
        "**Start Date** means the date on which the last party signs this agreement.",
    ):
        contract.text(definition, "Definition")
    contract.subclause("The schedules form part of this agreement. Headings do not affect its meaning.")
    contract.clause("Services")
    contract.subclause("From the Start Date the Supplier shall provide the Services:", name="standard")
    contract.items(
        "with reasonable skill and care;",
        "in accordance with the law; and",
        "using staff who:",
    )
    contract.subitems("are trained for their tasks; and", "have agreed in writing to keep the Customer's data secret.")
    contract.subclause(
        "The Customer shall give the Supplier the access that it needs to comply with clause {standard=2.1}."
    )
    contract.clause("Charges and payment", name="payment")
    contract.subclause("The Supplier shall invoice the Charges monthly in arrears.")
    contract.subclause("The Customer shall pay each invoice within 30 days of receiving it.", name="due")
    contract.subclause(
        "A sum that is not paid as clause {due=3.2} requires bears interest at 4% a year until it is paid."
    )
    contract.clause("Liability", name="liability")
    contract.subclause("Nothing in this agreement limits liability for fraud, death or personal injury.", name="fraud")
    contract.subclause(
        "Subject to clause {fraud=4.1}, neither party is liable in any year for more than the Charges for that year."
    )
    contract.clause("Term and termination")
    contract.subclause("This agreement runs for two years from the Start Date.")
    contract.subclause("Either party may end it sooner by written notice if the other:")
    contract.items(
        "commits a material breach and does not remedy it within 20 Business Days of being asked to; or",
        "is unable to pay its debts as they fall due.",
    )
    contract.subclause(
        "Clause {payment=3} (Charges and payment) and clause {liability=4} (Liability) survive termination."
    )
    contract.clause("Governing law")
    contract.subclause("This agreement is governed by the law of England and Wales.")
    contract.subclause("The courts of England and Wales have exclusive jurisdiction over any dispute about it.")

    contract.text("The Services", "Schedule", name="services").paragraph_format.page_break_before = True
    contract.text("The Supplier shall host the Customer's online shop, and shall:", "ScheduleParagraph")
    contract.text("keep it available for 99.9% of each month; and", "ScheduleItem")
    contract.text("back up its data every night.", "ScheduleItem")
    contract.text("The Supplier shall answer support calls on every Business Day.", "ScheduleParagraph", name="support")
    contract.text("A call under paragraph {support=2} is answered when an engineer starts work.", "ScheduleParagraph")
    contract.text("The Charges", "Schedule", name="charges")
    contract.text("The Charges, which exclude value added tax, are set out in this table.", "ScheduleParagraph")
    contract.table(
        ("Service", "Basis", "Charge"),
        ("Hosting", "Each month", "£2,400"),
        ("Backup", "Each month", "£350"),
        ("Support", "Each hour", "£95"),
    )
    contract.text("The Supplier may raise the Charges once a year by no more than 3%.", "ScheduleParagraph")
    return contract
