"""The practice table: the real table, drawn for a position that no stored game holds.

A view reads what was pressed with `Press.of`, works out the position, and answers with `respond`.
Its template extends ``games/study/practice/page.html``.
"""

from .answers import Press, respond
from .table import PracticeTable

__all__ = ["PracticeTable", "Press", "respond"]
