"""Two drafts of one agreement. The second has a clause more and one fewer, and three references were left behind."""

from samples.builder import Contract


def cleaning_agreement(*, revised: bool) -> Contract:
    contract = Contract("Office Cleaning Agreement")
    contract.text(
        "This agreement is made between **Example Cleaning Limited** (the **Contractor**) and "
        "**Specimen Offices Limited** (the **Client**)."
    )
    contract.clause("Services")
    contract.subclause("The Contractor shall clean the offices on each working day.")
    contract.subclause("The Client may withhold a sum under clause 2.3 if a visit is missed.")
    if revised:
        contract.clause("Keys and access")
        contract.subclause("The Client shall give the Contractor two sets of keys.")
        contract.subclause("The Contractor shall lock the offices when it leaves.")
        contract.subclause("The Contractor shall report a lost key at once.")
    contract.clause("Charges")
    contract.subclause("The Contractor shall invoice the charges monthly.")
    contract.subclause(f"The Client shall pay each invoice within {'45' if revised else '30'} days.")
    contract.subclause("The Client may withhold a sum that it disputes in good faith.")
    contract.clause("Liability")
    contract.subclause("The Contractor is liable for damage that its staff cause.")
    if not revised:
        contract.subclause("The Contractor shall keep insurance of at least one million pounds.")
    contract.clause("Termination")
    contract.subclause("Either party may end this agreement on three months' notice.")
    contract.subclause("Either party may end it at once if the other breaks:")
    contract.items("clause 2.2, and does not pay within a further week; or", "clause 3.2.")
    contract.subclause(f"Clause {'4' if revised else '3'} continues after this agreement ends.")
    return contract
