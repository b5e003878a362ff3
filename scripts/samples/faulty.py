"""Contracts with faults, each put in the way it arises in Word. A comment marks every fault."""

from samples.builder import Contract


def _between(title: str, first: str, first_role: str, second: str, second_role: str) -> Contract:
    contract = Contract(title)
    contract.text(
        f"This agreement is made between **{first}** (the **{first_role}**) and **{second}** (the **{second_role}**)."
    )
    return contract


def _governing_law(contract: Contract) -> None:
    contract.clause("Governing law")
    contract.subclause("This agreement is governed by the law of England and Wales.")
    contract.subclause("The courts of England and Wales have exclusive jurisdiction over any dispute about it.")


def supply_agreement() -> Contract:
    contract = _between("Supply Agreement", "Example Packaging Limited", "Seller", "Specimen Foods Limited", "Buyer")
    contract.clause("Orders")
    contract.subclause("The Buyer may order goods from the Seller's current price list at any time.")
    contract.subclause("An order binds the Seller unless it declines the order within two working days.")
    contract.clause("Delivery")
    contract.subclause("The Seller shall deliver the goods to the Buyer's warehouse on the date in the order.")
    contract.subclause("Risk passes on delivery, and title passes on payment.")
    contract.clause("Quality")
    contract.start_pasted_list()  # reset: 1.1 and 1.2 inside clause 3
    contract.subclause("The Seller warrants that on delivery the goods:")
    contract.items("match their description; and", "are safe to use in contact with food.")
    contract.subclause("The Seller shall replace faulty goods within ten working days of being told of the fault.")
    contract.return_to_main_list()
    contract.clause("Price")
    contract.subclause("The price is that in the price list on the day of the order.")
    contract.subclause("The Buyer shall pay each invoice by the end of the following month.")
    _governing_law(contract)
    return contract


def office_lease() -> Contract:
    contract = _between("Office Lease", "Example Estates Limited", "Landlord", "Specimen Design Limited", "Tenant")
    contract.clause("Grant")
    contract.subclause("The Landlord lets the second floor of Example House to the Tenant for five years.")
    contract.subclause("The Tenant may use the entrance hall, stairs and lifts in common with the other occupiers.")
    contract.clause("Rent")
    contract.subclause("The rent is £48,000 a year, payable quarterly in advance.")
    contract.subclause("The Tenant shall also pay a fair share of the cost of insuring the building.")
    contract.subclause("The Tenant shall pay all sums without deduction or set-off.")
    contract.set_numbering_value(1, 3)  # duplicate: a second 2.3
    contract.subclause("Rent that is more than 14 days late bears interest at 4% a year.")
    contract.clause("Repair")
    contract.subclause("The Tenant shall keep the inside of the premises clean and in good repair.")
    contract.subclause("The Landlord shall keep the roof, structure and common parts in good repair.")
    _governing_law(contract)
    return contract


def software_licence() -> Contract:
    contract = _between(
        "Software Licence", "Example Software Limited", "Licensor", "Specimen Freight Limited", "Licensee"
    )
    contract.clause("Licence")
    contract.subclause("The Licensor grants the Licensee a non-exclusive licence to use its route planning software.")
    contract.subclause("The licence covers up to 50 users, all of whom must work for the Licensee.")
    contract.clause("Restrictions")
    contract.subclause("Except as the law allows, the Licensee shall not:")
    contract.items("copy the software, other than for backup; or", "decompile or adapt it.")
    contract.subclause("The Licensee shall keep a record of its users.")
    contract.set_numbering_value(1, 4)  # skip: there is no 2.3
    contract.subclause("The Licensor may inspect that record once a year on reasonable notice.")
    contract.clause("Fees")
    contract.subclause("The Licensee shall pay £12,000 a year in advance.")
    contract.subclause("The Licensor may suspend the licence while a fee is more than 30 days overdue.")
    _governing_law(contract)
    return contract


def consultancy_agreement() -> Contract:
    contract = _between(
        "Consultancy Agreement", "Example Advisory Limited", "Consultant", "Specimen Energy Limited", "Client"
    )
    contract.clause("Engagement")
    contract.subclause("The Client engages the Consultant to review the energy use of its three factories.")
    contract.subclause("The Consultant shall deliver a written report within twelve weeks.")
    contract.clause("Fees and expenses")
    contract.subclause("The Client shall pay £900 for each day worked.")
    contract.subclause("")  # phantom: the words of 2.2 were deleted, but not its paragraph
    contract.subclause("The Client shall repay travel costs that it has approved in advance.")
    contract.clause("Ownership of the report")
    contract.subclause("Copyright in the report passes to the Client when the last fee is paid.")
    contract.subclause("The Consultant keeps its own methods and know-how.")
    _governing_law(contract)
    return contract


def loan_agreement() -> Contract:
    contract = _between("Loan Agreement", "Example Finance Limited", "Lender", "Specimen Bakeries Limited", "Borrower")
    contract.clause("The loan")
    contract.subclause("The Lender shall lend the Borrower £250,000 in one sum.")
    contract.subclause("The Borrower shall use the loan only to buy and install new ovens.")
    contract.clause("Interest and repayment")
    contract.subclause("The loan bears interest at 7% a year.")
    contract.set_numbering_value(1, 3)  # order: 2.3 comes before 2.2
    contract.subclause("The Borrower may repay early on 30 days' notice, without penalty.")
    contract.set_numbering_value(1, 2)
    contract.subclause("The Borrower shall repay the loan in 60 equal monthly instalments.")
    contract.set_numbering_value(1, 4)
    contract.subclause("A sum that has been repaid may not be borrowed again.")
    contract.clause("Default")
    contract.subclause("The Borrower is in default if it:")
    contract.items("misses two instalments in a row; or", "stops trading.")
    contract.subclause("While the Borrower is in default, the Lender may demand the whole loan at once.")
    _governing_law(contract)
    return contract


def distribution_agreement() -> Contract:
    contract = _between(
        "Distribution Agreement", "Example Cycles Limited", "Maker", "Specimen Sports Limited", "Distributor"
    )
    contract.clause("Appointment")
    contract.subclause("The Maker appoints the Distributor as the only seller of its bicycles in Scotland.")
    contract.subclause("The Distributor buys and sells on its own account, and is not the Maker's agent.")
    contract.clause("Sales targets")
    contract.subclause("The Distributor shall promote the bicycles at its own cost.")
    contract.subclause("The Distributor shall buy at least 400 bicycles in each year.", name="target")
    contract.subclause("The Distributor shall report its progress under clause {target=2.2} every quarter.")
    contract.clause("Termination")
    # stale-reference: the target was 2.1 when this field was last updated
    contract.subclause("The Maker may end this agreement if the Distributor misses the target in clause {target=2.1}.")
    # dangling-reference: there is no clause 7.2
    contract.subclause("On termination the Maker shall buy back unsold stock at the price stated in clause 7.2.")
    _governing_law(contract)
    return contract


def confidentiality_agreement() -> Contract:
    """One page with several faults."""
    contract = _between(
        "Confidentiality Agreement", "Example Robotics Limited", "Discloser", "Specimen Capital Limited", "Recipient"
    )
    contract.clause("Purpose")
    contract.subclause("The Recipient is considering an investment in the Discloser (the **Purpose**).")
    contract.subclause("**Information** means everything that the Discloser makes known for the Purpose.")
    contract.clause("Duty of confidence")
    contract.subclause("The Recipient shall:")
    contract.items("keep the Information secret;", "use it only for the Purpose; and", "store it securely.")
    contract.subclause("The Recipient shall report any loss of Information without delay.")
    contract.set_numbering_value(1, 2)  # duplicate: a second 2.2
    contract.subclause("The Recipient may share Information with advisers who are bound to keep it secret.")
    contract.clause("Exceptions")
    contract.subclause("The duty of confidence does not apply to Information that is already public.")
    contract.subclause("")  # phantom: 3.2
    contract.subclause("The Recipient may disclose Information when a court or a regulator orders it to.")
    contract.clause("Return of Information")
    contract.start_pasted_list()  # reset: 1.1 and 1.2 inside clause 4
    contract.subclause("The Recipient shall return or destroy the Information within ten days of a request.")
    contract.subclause("The Recipient may keep one copy where the law requires it to.")
    contract.return_to_main_list()
    contract.clause("General")
    contract.subclause("This agreement lasts for three years from the date on which it is signed.")
    # dangling-reference: there is no clause 6.1
    contract.subclause("Rights that arise during the period in clause 6.1 continue after it ends.")
    contract.set_numbering_value(1, 4)  # skip: there is no 5.3
    contract.subclause("This agreement is governed by the law of England and Wales.")
    return contract


def equipment_hire() -> Contract:
    """Every number is typed as text."""
    contract = _between("Equipment Hire Agreement", "Example Plant Limited", "Owner", "Specimen Homes Limited", "Hirer")
    for level, number, text in (
        (0, "1.", "Hire"),
        (1, "1.1", "The Owner shall hire one tracked excavator to the Hirer for eight weeks."),
        (1, "1.2", "The hire starts when the excavator reaches the Hirer's site."),
        (0, "2.", "Care of the equipment"),
        (1, "2.1", "The Hirer shall:"),
        (2, "(a)", "let only trained operators use the excavator;"),
        (2, "(b)", "check its oil and water every day; and"),
        (2, "(d)", "lock it away at night."),  # skip: there is no (c)
        (1, "2.2", "The Owner shall repair any breakdown that the Hirer did not cause."),
        (0, "3.", "Charges"),
        (1, "3.1", "The hire charge is £640 a week."),
        (1, "3.2", "The Hirer shall pay for the fuel that it uses."),
        (1, "3.2", "The Hirer shall insure the excavator for its full value."),  # duplicate
        (0, "4.", "Return"),
        (1, "4.1", "The Owner shall collect the excavator on the last day of the hire."),
        (1, "4.2", "The Hirer shall pay for any damage beyond fair wear and tear."),
    ):
        contract.typed(level, number, text)
    return contract


# skip: there is no 2.3
WEBSITE_TERMS = """\
WEBSITE TERMS OF SALE

These terms apply to every order placed with Example Books Limited.

1. Orders

1.1 Your order is an offer to buy, which we accept when we send the books.

1.2 We may decline an order if:
    (a) a book is out of print; or
    (b) its price was shown wrongly.

2. Delivery

2.1 We send books within three working days.

2.2 Delivery is free on orders of more than £25.

2.4 The books are at your risk once they have been delivered.

3. Returns

3.1 You may return a book for any reason within 14 days of delivery.

3.2 We refund the price within 14 days of a return under clause 3.1.
"""
