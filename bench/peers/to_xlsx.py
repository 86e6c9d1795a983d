"""Saves a CSV file as a workbook with real numbers and dates."""

import sys

import polars

polars.read_csv(sys.argv[1], try_parse_dates=True).write_excel(sys.argv[2])
