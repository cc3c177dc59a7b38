"""Question banks for Moodle and Canvas, whose boxes mark decimals and choices for themselves."""

from exactcov.lms.question_bank import SUFFIXES, QuestionBank, export_bank

__all__ = ["SUFFIXES", "QuestionBank", "export_bank"]
