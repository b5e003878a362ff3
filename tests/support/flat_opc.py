"""Write parts as Flat OPC, the single XML file that Word can save."""

import re


def flat_opc(named_parts):
    written = "".join(
        f'<pkg:part pkg:name="/{name}"><pkg:xmlData>{re.sub(r"^<[?].*?[?]>", "", content)}</pkg:xmlData></pkg:part>'
        for name, content in named_parts.items()
        if name != "[Content_Types].xml"
    )
    return f'<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">{written}</pkg:package>'
