"""A game's manual as a tree of tags and text, so that the page never has to parse any HTML."""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from dealerless.games.display import display_for
from dealerless.reports import rules_text
from engine.game import Game

Node = str | list[Any]
"""Text, or a tag followed by its children."""


def manual(game: Game[Any]) -> list[Node]:
    """The section for the terminal gives way to one on clicking."""
    sections = [it for it in rules_text(game).split("\n## ") if not it.startswith("In a terminal")]
    text = "\n## ".join([*sections, f"In the page\n\n{display_for(game).clicking}"])
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)
    return _nodes(SyntaxTreeNode(tokens))


def _nodes(node: SyntaxTreeNode) -> list[Node]:
    if node.type in ("fence", "code_block"):
        return [["pre", node.content]]
    if node.type == "code_inline":
        return [["code", node.content]]
    if node.type in ("text", "softbreak", "hardbreak"):
        return [node.content if node.type == "text" else " "]
    inside = [each for child in node.children for each in _nodes(child)]
    if node.type in ("root", "inline", "link") or node.hidden:
        return inside
    return [[node.tag, *inside]]
