"""Tables as people save them: CSV, TSV and XLSX in, exact observations or spreadsheets out."""

from exactcov.tables.decoding import decoded
from exactcov.tables.numbers import exact_ratio
from exactcov.tables.observations import Observations, Variable, read_observations
from exactcov.tables.reading import Row, StoredNumber, Table, plain_name, read_table, sheet_names
from exactcov.tables.writing import Cell, holds_table, same_cells, stored_text, table_bytes

__all__ = [
    "Cell",
    "Observations",
    "Row",
    "StoredNumber",
    "Table",
    "Variable",
    "decoded",
    "exact_ratio",
    "holds_table",
    "plain_name",
    "read_observations",
    "read_table",
    "same_cells",
    "sheet_names",
    "stored_text",
    "table_bytes",
]
