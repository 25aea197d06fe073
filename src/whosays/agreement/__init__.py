"""Agreement between annotators, and studies of a corpus. These calls need no collection."""

from whosays.agreement.label_columns import Columns
from whosays.agreement.label_table import read_labels
from whosays.agreement.mix import expected_precision
from whosays.agreement.square_table import agree_table

__all__ = ["Columns", "agree_table", "expected_precision", "read_labels"]
