"""Small Word and PDF files, written out part by part."""

from support.downloads import zipped

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"


def paragraph(*runs):
    return "<w:p>" + "".join(f'<w:r><w:t xml:space="preserve">{run}</w:t></w:r>' for run in runs) + "</w:p>"


def word_report():
    equation = "<w:p><m:oMath><m:r><m:t>tip=bill*0.18</m:t></m:r></m:oMath></w:p>"
    parts = {
        "document": ("document", f"<w:body>{paragraph('What I ', 'learned')}{equation}</w:body>"),
        "header1": ("hdr", paragraph("Ada Qu", "ill, section 4")),
        "header2": ("hdr", paragraph("Ada Quill, section 4")),
        "footer1": ("ftr", paragraph("I pledge my honour")),
        "comments": ("comments", f'<w:comment w:id="0">{paragraph("Is this enough?")}</w:comment>'),
    }
    spaces = f'xmlns:w="{WORD}" xmlns:m="{MATH}"'
    return zipped({f"word/{name}.xml": f"<w:{root} {spaces}>{xml}</w:{root}>" for name, (root, xml) in parts.items()})


def pdf_file(*pages):
    """Each page has one line of text, in 40 points, from (72, 700). "~" stands for an emoji."""
    emoji = "begincmap 1 beginbfchar <7E> <D83DDE00> endbfchar endcmap"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 4 0 R>>"]
    objects.append(f"<</Length {len(emoji)}>>stream\n{emoji}\nendstream")
    for text in pages:
        stream = f"BT /F 40 Tf 72 700 Td ({text}) Tj ET"
        page = f"/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page/Parent 2 0 R{page}>>", f"<</Length {len(stream)}>>stream\n{stream}\nendstream"]
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()
