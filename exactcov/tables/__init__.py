"""Tables as people save them: CSV, TSV and XLSX in, exact observations or spreadsheets out."""

from exactcov.tables.observations import Observations, Variable, read_observations
from exactcov.tables.reading import Row, Table, plain_name, read_table
from exactcov.tables.writing import Cell, holds_table, table_bytes

__all__ = [
    "Cell",
    "Observations",
    "Row",
    "Table",
    "Variable",
    "holds_table",
    "plain_name",
    "read_observations",
    "read_table",
    "table_bytes",
]
