"""The rules of the layout that import-linter cannot see."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

import whosays

PACKAGE = Path(whosays.__file__).parent
SQL = re.compile(r"\s*(SELECT .+ FROM|INSERT .*INTO|UPDATE .+ SET|DELETE FROM|PRAGMA) ", re.S)


@pytest.fixture(scope="module")
def modules():
    paths = sorted(PACKAGE.rglob("*.py"))
    return {p.relative_to(PACKAGE).as_posix(): ast.parse(p.read_text("utf-8")) for p in paths}


def runs_sql(tree):
    """Whether a module hands a statement to a database, or holds one."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(attr="rows" | "column" | "execute"), [_, *_]):
                return True
            case ast.Constant(str(text)) if SQL.match(text):
                return True
    return False


def test_only_the_store_runs_sql(modules):
    found = [name for name, tree in modules.items() if runs_sql(tree)]
    assert "store/documents.py" in found
    assert [name for name in found if not name.startswith("store/")] == []


def test_a_class_name_is_defined_once(modules):
    homes = defaultdict(list)
    for name, tree in modules.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(name)
    assert "Document" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
