"""Write the sample contracts. The same script always writes the same documents.

Usage: python scripts/make_samples.py [FOLDER]      (needs python-docx; the default folder is sample_docs)
"""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path

from samples import drafts, faulty, sound

CONTRACTS = {
    "sound-services-agreement.docx": sound.services_agreement,
    "several-faults-nda.docx": faulty.confidentiality_agreement,
    "reset-supply-agreement.docx": faulty.supply_agreement,
    "duplicate-office-lease.docx": faulty.office_lease,
    "skip-software-licence.docx": faulty.software_licence,
    "phantom-consultancy.docx": faulty.consultancy_agreement,
    "order-loan-agreement.docx": faulty.loan_agreement,
    "references-distribution.docx": faulty.distribution_agreement,
    "typed-equipment-hire.docx": faulty.equipment_hire,
    "cleaning-draft-1.docx": partial(drafts.cleaning_agreement, revised=False),
    "cleaning-draft-2.docx": partial(drafts.cleaning_agreement, revised=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the sample contracts.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).resolve().parents[1] / "sample_docs")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    files = {name: build().to_bytes() for name, build in CONTRACTS.items()}
    files["website-terms.txt"] = faulty.WEBSITE_TERMS.encode()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    print(f"Wrote {len(files)} samples to {folder}")


if __name__ == "__main__":
    main()
