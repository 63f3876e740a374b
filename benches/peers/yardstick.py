"""Reads every row of a workbook with openpyxl in read-only mode, and does nothing else."""

import sys

from openpyxl import load_workbook

sheet = load_workbook(sys.argv[1], read_only=True).worksheets[0]
print(sum(1 for _ in sheet.iter_rows(values_only=True)))
