"""Workbooks as other programs write them, made by editing what openpyxl writes."""

import io
from zipfile import ZipFile

import openpyxl


def workbook(*rows, merged=(), formats=(), **more_sheets):
    """A row is a list, or cells by their addresses."""
    book = openpyxl.Workbook()
    for sheet, own in [(book.active, rows), *((book.create_sheet(name), own) for name, own in more_sheets.items())]:
        for row in own:
            if isinstance(row, dict):
                for address, value in row.items():
                    sheet[address] = value
            else:
                sheet.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for address, number_format in dict(formats).items():
        book.active[address].number_format = number_format
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def edited(content, replacements, more_parts=()):
    """Each replacement must apply to some part."""
    with ZipFile(io.BytesIO(content)) as given:
        parts = {name: given.read(name).decode() for name in given.namelist()} | dict(more_parts)
    for old, new in replacements.items():
        assert any(old in text for text in parts.values()), old
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    return zipped(parts)


def zipped(parts):
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()
