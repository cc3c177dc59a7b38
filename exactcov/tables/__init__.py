"""Tables as people save them: CSV, TSV and XLSX in, exact observations or spreadsheets out."""

from exactcov.tables.columns import Variable
from exactcov.tables.decoding import decoded
from exactcov.tables.group_labels import one_spelling
from exactcov.tables.numbers import exact_ratio
from exactcov.tables.observations import Observations, read_observations
from exactcov.tables.options import TableOptions, given_options
from exactcov.tables.reading import Row, Table, plain_name, read_table
from exactcov.tables.workbooks import StoredNumber
from exactcov.tables.writing import Cell, holds_table, same_cells, stored_text, table_bytes

__all__ = [
    "Cell",
    "Observations",
    "Row",
    "StoredNumber",
    "Table",
    "TableOptions",
    "Variable",
    "decoded",
    "exact_ratio",
    "given_options",
    "holds_table",
    "one_spelling",
    "plain_name",
    "read_observations",
    "read_table",
    "same_cells",
    "stored_text",
    "table_bytes",
]
