"""Text into a tree.

reader.py is the way in. lexer.py moves a scanner over the text and hands each token to numerals,
words or brackets; Lark parses the tokens by grammar.lark; builder.py and calls.py make the nodes.
"""
